package values

import (
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func parser(t testing.TB, tag string) *Parser {
	t.Helper()
	language, err := ParseLanguage(tag)
	if err != nil {
		t.Fatal(err)
	}
	return &Parser{
		Language: language,
		Lines:    func(string) ([]string, error) { return []string{"one", "two"}, nil },
		Column: func(_, header string) ([]string, error) {
			return []string{header + "1", header + "2", header + "3"}, nil
		},
		Text: func(*rand.Rand, int) string { return "text" },
	}
}

// form returns a function that draws a value from each source.
func form(t *testing.T, language string, texts ...string) func(seed uint64) []string {
	t.Helper()
	p := parser(t, language)
	var sources []*Source
	for i, text := range texts {
		source, err := p.Parse(strconv.Itoa(i), text)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, source)
	}
	return func(seed uint64) (drawn []string) {
		for _, source := range sources {
			drawn = append(drawn, source.Draw(seed, 0))
		}
		return drawn
	}
}

func TestNumbersInWords(t *testing.T) {
	for number, want := range map[int][3]string{
		1:       {"one", "ein", "un"},
		21:      {"twenty-one", "einundzwanzig", "vingt et un"},
		71:      {"seventy-one", "einundsiebzig", "soixante et onze"},
		80:      {"eighty", "achtzig", "quatre-vingts"},
		91:      {"ninety-one", "einundneunzig", "quatre-vingt-onze"},
		100:     {"one hundred", "einhundert", "cent"},
		300:     {"three hundred", "dreihundert", "trois cents"},
		377:     {"three hundred and seventy-seven", "dreihundertsiebenundsiebzig", "trois cent soixante-dix-sept"},
		1016:    {"one thousand and sixteen", "eintausendsechzehn", "mille seize"},
		80_200:  {"eighty thousand two hundred", "achtzigtausendzweihundert", "quatre-vingt mille deux cents"},
		203_030: {"two hundred and three thousand and thirty", "zweihundertdreitausenddreißig", "deux cent trois mille trente"},
	} {
		if got := [3]string{inEnglish(number, " and "), inGerman(number), inFrench(number)}; got != want {
			t.Errorf("%d is %q, want %q", number, got, want)
		}
	}
}

func TestAmountsAgreeInFiguresAndWords(t *testing.T) {
	spell := map[string]func(int) string{
		"en": func(n int) string { return inEnglish(n, " and ") + " pound" }, "en-US": func(n int) string { return inEnglish(n, " ") + " and" },
		"de": func(n int) string { return inGerman(n) + " Euro" }, "fr": func(n int) string { return inFrench(n) + " euro" },
	}
	for _, language := range Languages() {
		draw := form(t, language, "amount-words", "amount:900..20000")
		for seed := range uint64(200) {
			drawn := draw(seed)
			cents, _ := strconv.Atoi(regexp.MustCompile(`\D`).ReplaceAllString(drawn[1], ""))
			if cents < 900_00 || cents > 20_000_00 || !strings.HasPrefix(drawn[0][1:], spell[language](cents / 100)[1:]) {
				t.Fatalf("%s: %q", language, drawn)
			}
		}
	}
}

func TestIBANsPassTheirChecks(t *testing.T) {
	remainder := func(text string) int64 {
		var digits strings.Builder
		for _, char := range text {
			value, _ := strconv.ParseInt(string(char), 36, 64)
			digits.WriteString(strconv.FormatInt(value, 10))
		}
		number, _ := new(big.Int).SetString(digits.String(), 10)
		return number.Mod(number, big.NewInt(97)).Int64()
	}
	for language, length := range map[string]int{"en": 22, "de": 22, "fr": 27} {
		draw := form(t, language, "iban")
		for seed := range uint64(200) {
			iban := strings.ReplaceAll(draw(seed)[0], " ", "")
			if len(iban) != length || remainder(iban[4:]+iban[:4]) != 1 || language == "fr" && remainder(iban[4:]) != 0 {
				t.Fatalf("%s is no IBAN", iban)
			}
		}
	}
}

func TestOneFormHasOnePersonUnlessTagged(t *testing.T) {
	for _, language := range Languages() {
		draw := form(t, language, "name", "first-name", "last-name", "name#spouse", "address", "street", "postcode", "city",
			"column:a.csv#A", "column:a.csv#B", "choice#status:a|b|c", "choice#status:a|b|c", "phone?50%", `pattern:\A9-A`, "date:YYYY-MM-DD", "email")
		samePerson, blank := 0, 0
		for seed := range uint64(200) {
			v := draw(seed)
			if v[0] != v[1]+" "+v[2] || !strings.HasPrefix(v[4], v[5]) || !strings.Contains(v[4], v[6]) || !strings.Contains(v[4], v[7]) ||
				v[8][1] != v[9][1] || v[10] != v[11] ||
				!regexp.MustCompile(`^A\d-[A-Z] 20\d\d-[01]\d-[0-3]\d [a-z._\d]+@example\.\w+$`).MatchString(strings.Join(v[13:], " ")) {
				t.Fatalf("%s: %q", language, v)
			}
			if v[0] == v[3] {
				samePerson++
			}
			if v[12] == "" {
				blank++
			}
		}
		if samePerson > 2 || blank < 70 || blank > 130 {
			t.Errorf("%s: of 200 forms, %d have their own spouse and %d no phone", language, samePerson, blank)
		}
	}
}

func TestMistakesNameTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"nam": "choose from address", "name:wife": "name#wife", "number:9..1": "number:1..99", "choice:a,b": "choice:yes|no",
		"amount:0..5": "from 1 to", "date:dd.mm": "DD.MM.YYYY", "column:a.csv": "people.csv#City",
	} {
		if _, err := parser(t, "en").Parse("field", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"name#a?20%", "amount-words:1..999999", "date:D MONTH", `pattern:\9X`, "number:-5..5", "choice:|"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range Languages() {
			if source, err := parser(t, language).Parse("field", text); err == nil {
				if first := source.Draw(1, 0); source.Draw(1, 0) != first {
					t.Errorf("%q does not repeat", text)
				}
			}
		}
	})
}
