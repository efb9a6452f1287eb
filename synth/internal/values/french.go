package values

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
)

var french = sync.OnceValue(func() *Language {
	return &Language{
		firstNames: list(`Agnès, Alain, Amélie, André, Anne, Antoine, Aurélie, Benoît, Bernard, Brigitte, Camille, Catherine, Céline,
			Chloé, Christophe, Claire, Daniel, Denis, Élodie, Émile, Éric, Fabienne, Françoise, François, Gaëlle, Gérard,
			Guillaume, Hélène, Hugo, Inès, Isabelle, Jacques, Jean, Jean-Pierre, Jérôme, Julie, Karim, Laurent, Léa, Loïc, Louis,
			Manon, Marie, Marie-Claude, Mathieu, Michel, Nadia, Nathalie, Nicolas, Odile, Olivier, Patrick, Philippe, Quentin,
			René, Sandrine, Sébastien, Sylvie, Thérèse, Thierry, Valérie, Véronique, Xavier, Yves, Zoé`),
		lastNames: list(`André, Aubert, Barbier, Benali, Bernard, Bertrand, Blanc, Bonnet, Chevalier, Clément, Da Silva, David,
			Diallo, Dubois, Dupont, Durand, Étienne, Fabre, Faure, Fontaine, Fournier, François, Garnier, Gauthier, Girard,
			Guérin, Henry, Imbert, Jacquet, Joly, Klein, Lambert, Laurent, Le Goff, Lefèvre, Legrand, Leroy, Marchand, Martin,
			Masson, Mercier, Michel, Moreau, Morel, Nicolas, Noël, Olivier, Perrin, Petit, Quéré, Renaud, Richard, Robert,
			Rousseau, Roux, Simon, Thomas, Traoré, Vidal, Vincent, Weber`),
		streets: list(`de l'Église, de la Gare, de la Liberté, de la Mairie, de la Paix, de la République, de Verdun, des Acacias,
			des Écoles, des Jardins, des Lilas, des Peupliers, des Roses, des Tilleuls, des Vignes, du Château, du Lavoir,
			du Marché, du Moulin, du Port, du Stade, Anatole France, Carnot, Émile Zola, Gambetta, Jean Jaurès, Jules Ferry,
			Lamartine, Molière, Pasteur, Saint-Martin, Victor Hugo, Voltaire`),
		streetForms: []string{"{N} rue {S}", "{N} rue {S}", "{N}, rue {S}", "{N} avenue {S}", "{N} av. {S}", "{N} bd {S}",
			"{N} bis rue {S}", "{N} place {S}", "{N} chemin {S}", "{N} allée {S}", "{N} impasse {S}"},
		towns: townList(`Ajaccio=20000, Amiens=80000, Angers=49000, Annecy=74000, Avignon=84000, Besançon=25000, Bordeaux=33+900,
			Brest=29200, Caen=14000, Dijon=21000, Évreux=27000, Grenoble=38100, Le Havre=76600, Lille=59800, Limoges=87000,
			Lyon=6900+9, Marseille=1301+9, Metz=57070, Montpellier=340+90, Nancy=54000, Nantes=44+900, Nice=06+900, Nîmes=30900,
			Orléans=45100, Paris=7501+9, Paris=7500+9, Pau=64000, Quimper=29000, Reims=51100, Rennes=35700,
			Saint-Étienne=42100, Strasbourg=67200, Toulouse=31+900, Tours=37000, Versailles=78000`),
		lastLines: "{P} {C}",
		phones:    list(`06 99 99 99 99, 07 99 99 99 99, 01 99 99 99 99, 04.99.99.99.99, 02 99 99 99 99, 0699999999, +33 6 99 99 99 99`),
		account: func(rng *rand.Rand) (country, number string) {
			number = Pattern(rng, oneOf(rng, []string{"1", "3"})+"99999999999999999999")
			return "FR", fmt.Sprintf("%s%02d", number, 97-mod97(number+"00")) // the RIB key
		},
		months:    list("janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre"),
		dateForms: list("DD/MM/YYYY, DD/MM/YYYY, DD/MM/YY, D/MM/YY, DD.MM.YYYY, D MONTH YYYY"),
		thousands: " ", point: ",",
		words: func(units, cents int, rng *rand.Rand) string {
			euros := counted(inFrench(units), units, "euro", "euros")
			if cents == 0 {
				return euros
			}
			return euros + " et " + counted(oneOf(rng, []string{fmt.Sprint(cents), inFrench(cents)}), cents, "centime", "centimes")
		},
	}
})

var (
	frenchUnits = [...]string{"zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix",
		"onze", "douze", "treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf"}
	frenchTens = [...]string{2: "vingt", "trente", "quarante", "cinquante", "soixante", 8: "quatre-vingt"}
)

// inFrench spells a number below a million, in the traditional spelling.
func inFrench(number int) string {
	switch {
	case number < 20:
		return frenchUnits[number]
	case number < 100:
		return frenchBelowHundred(number)
	case number < 1000 && number%100 == 0 && number > 100:
		return frenchUnits[number/100] + " cents"
	case number < 1000:
		return frenchMultiple(number/100, "cent", number%100)
	}
	return frenchMultiple(number/1000, "mille", number%1000)
}

func frenchBelowHundred(number int) string {
	tens := number / 10
	if tens == 7 || tens == 9 { // these count on from sixty and eighty
		tens--
	}
	switch rest := number - 10*tens; {
	case number == 80:
		return "quatre-vingts"
	case rest == 0:
		return frenchTens[tens]
	case rest%10 == 1 && tens < 8:
		return frenchTens[tens] + " et " + frenchUnits[rest]
	default:
		return frenchTens[tens] + "-" + frenchUnits[rest]
	}
}

// frenchMultiple spells so many hundreds or thousands, and a rest. Before them, vingt and cent take no plural.
func frenchMultiple(count int, unit string, rest int) string {
	words := unit
	if count > 1 {
		words = strings.NewReplacer("vingts", "vingt", "cents", "cent").Replace(inFrench(count)) + " " + unit
	}
	if rest > 0 {
		words += " " + inFrench(rest)
	}
	return words
}
