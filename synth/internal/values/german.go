package values

import (
	"fmt"
	"math/rand/v2"
	"sync"
)

var german = sync.OnceValue(func() *Language {
	return &Language{
		firstNames: list(`Andrea, Andreas, Anja, Anna, Ayşe, Bärbel, Bernd, Birgit, Christian, Claudia, Dieter, Dirk, Elke, Emma,
			Fabian, Felix, Frank, Franziska, Gabriele, Gerhard, Günter, Hanna, Hans, Heike, Helmut, Ingrid, Jan, Jörg, Julia,
			Jürgen, Karin, Katharina, Klaus, Lena, Leon, Lukas, Manfred, Maria, Matthias, Maximilian, Mehmet, Monika, Nicole,
			Niklas, Olaf, Otto, Paul, Petra, Quirin, Ralf, Renate, Sabine, Sören, Stefan, Susanne, Tanja, Thomas, Ulrike, Uwe,
			Vera, Volker, Werner, Wolfgang, Xaver, Yvonne`),
		lastNames: list(`Albrecht, Arnold, Bauer, Becker, Böhm, Braun, Dietrich, Engel, Fischer, Franke, Fuchs, Graf, Groß, Günther,
			Hartmann, Herrmann, Hoffmann, Huber, Jäger, Jung, Kaiser, Kaya, Keller, Klein, Koch, Köhler, König, Kowalski, Krause,
			Krüger, Lange, Lehmann, Lorenz, Maier, Meyer, Möller, Müller, Neumann, Otto, Özdemir, Peters, Pfeiffer, Quandt,
			Richter, Roth, Schäfer, Schmidt, Schneider, Schröder, Schulz, Schwarz, Thiel, Ullrich, Vogel, Voß, Wagner, Walter,
			Weber, Weiß, Winkler, Wolf, Ziegler, Zimmermann`),
		streets: list(`Ahorn, Amsel, Bach, Bahnhof, Beethoven, Berg, Birken, Blumen, Brunnen, Burg, Dorf, Eichen, Feld, Finken,
			Friedhof, Garten, Goethe, Haupt, Industrie, Jahn, Kant, Kirch, Linden, Markt, Mozart, Mühlen, Nelken, Park, Post,
			Quellen, Ring, Rosen, Schiller, Schloss, Schul, Sonnen, Tal, Uhland, Wald, Wiesen, Ziegelei`),
		streetForms: list(`{S}straße {N}, {S}straße {N}, {S}str. {N}, {S}str. {N}b, {S}weg {N}, {S}gasse {N}, {S}allee {N}a, {S}platz {N}`),
		towns: townList(`Aachen=520+99, Augsburg=861+99, Berlin=10+999, Berlin=12+999, Bielefeld=336+99, Bonn=531+99, Bremen=282+99,
			Chemnitz=091+99, Dortmund=441+99, Dresden=011+99, Düsseldorf=402+99, Erfurt=990+99, Essen=451+99, Frankfurt=603+99,
			Freiburg=791+99, Göttingen=370+99, Hamburg=22+999, Hannover=301+99, Jena=077+99, Kassel=341+99, Kiel=241+99,
			Köln=509+99, Leipzig=042+99, Lübeck=235+99, Mainz=551+99, München=81+999, Nürnberg=904+99, Oldenburg=261+99,
			Potsdam=144+99, Rostock=180+99, Stuttgart=701+99, Trier=542+99, Ulm=890+99, Würzburg=970+99, Zwickau=080+99`),
		lastLines: "{P} {C}",
		phones:    list(`0179 9999999, 0159 99999999, 0169/9999999, 030 99999999, 0299 999999, 06999/99999, 0799-9999999, +4\9 179 9999999`),
		account: func(rng *rand.Rand) (country, number string) {
			return "DE", fmt.Sprint(1+rng.IntN(8)) + Pattern(rng, "99999999999999999")
		},
		months:    list("Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember"),
		dateForms: list("DD.MM.YYYY, DD.MM.YYYY, D.M.YY, DD.MM.YY, D.M.YYYY, D. MONTH YYYY"),
		thousands: ".", point: ",",
		words: func(units, cents int, rng *rand.Rand) string {
			euros := inGerman(units) + " Euro"
			if cents == 0 {
				return euros
			}
			return euros + oneOf(rng, []string{fmt.Sprintf(" %02d/100", cents), " und " + inGerman(cents) + " Cent"})
		},
	}
})

var (
	germanUnits = [...]string{"", "ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn",
		"elf", "zwölf", "dreizehn", "vierzehn", "fünfzehn", "sechzehn", "siebzehn", "achtzehn", "neunzehn"}
	germanTens = [...]string{2: "zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"}
)

// inGerman spells a number from one to below a million, as it stands before a noun.
func inGerman(number int) string {
	switch {
	case number < 20:
		return germanUnits[number]
	case number < 100 && number%10 == 0:
		return germanTens[number/10]
	case number < 100:
		return germanUnits[number%10] + "und" + germanTens[number/10]
	case number < 1000:
		return germanUnits[number/100] + "hundert" + inGerman(number%100)
	}
	return inGerman(number/1000) + "tausend" + inGerman(number%1000)
}
