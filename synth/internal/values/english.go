package values

import (
	"fmt"
	"math/rand/v2"
	"sync"
)

var british = sync.OnceValue(func() *Language {
	return &Language{
		firstNames: list(`Aisha, Alan, Alice, Amelia, Andrew, Anne, Barbara, Ben, Bridget, Callum, Carol, Charlotte, Chloe, Colin,
			Daniel, David, Dorothy, Edward, Eleanor, Emily, Fatima, Fiona, Frank, Gareth, George, Grace, Hannah, Harry, Helen,
			Ian, Imogen, Isaac, Jack, James, Janet, Jessica, John, Karen, Keith, Kwame, Laura, Lewis, Lucy, Margaret, Mark, Mary,
			Michael, Mohammed, Naomi, Nigel, Oliver, Olivia, Owen, Patrick, Paul, Priya, Quentin, Rachel, Raj, Richard, Ruth,
			Sarah, Siobhan, Sophie, Stephen, Susan, Thomas, Tracy, Ursula, Victor, Violet, Wei, Wendy, William, Xavier, Yasmin, Zoe`),
		lastNames: list(`Adams, Ahmed, Allen, Anderson, Bailey, Baker, Bennett, Brown, Campbell, Carter, Chen, Clarke, Cooper, Cox,
			Davies, Dixon, Edwards, Evans, Fisher, Fitzgerald, Foster, Garcia, Gibson, Green, Griffiths, Hall, Harris, Hughes,
			Ingram, Jackson, Johnson, Jones, Kelly, Khan, King, Knight, Lee, Lloyd, MacDonald, Martin, McCarthy, Miller, Moore,
			Morgan, Murphy, Nelson, Nguyen, Nowak, O'Brien, Okafor, Parker, Patel, Phillips, Quinn, Reid, Roberts, Robinson,
			Scott, Shaw, Singh, Smith, Stewart, Taylor, Thompson, Turner, Underwood, Vaughan, Walker, White, Williams, Wilson,
			Wright, Yates, Young, Zhang`),
		streets: list(`Abbey, Albert, Ash, Beech, Bridge, Castle, Cedar, Chapel, Chestnut, Church, College, Elm, Ferry, Forest,
			Garden, Grange, Harbour, Highfield, Hill, Ivy, Jubilee, King's, Lake, Manor, Maple, Market, Meadow, Mill, North, Oak,
			Orchard, Park, Quarry, Queen's, River, School, Spring, Station, Union, Victoria, West, Willow, Windsor, York`),
		streetForms: list(`{N} {S} Road, {N} {S} Street, {N} {S} Lane, {N} {S} Avenue, {N} {S} Close, {N} {S} Drive, {N} {S} Rd,
			{N} {S} St, {N}a {S} Terrace, {N} {S} Way`),
		towns: townList(`Aberdeen=AB1+9 9AA, Bath=BA1+ 9AA, Belfast=BT1+9 9AA, Birmingham=B1+9 9AA, Brighton=BN2+ 9AA,
			Bristol=BS1+9 9AA, Cambridge=CB4+ 9AA, Cardiff=CF1+9 9AA, Coventry=CV3+ 9AA, Derby=DE2+9 9AA, Dundee=DD2+ 9AA,
			Edinburgh=EH1+9 9AA, Exeter=EX4+ 9AA, Glasgow=G4+9 9AA, Hull=HU5+ 9AA, Ipswich=IP3+ 9AA, Leeds=LS1+9 9AA,
			Leicester=LE2+ 9AA, Liverpool=L1+9 9AA, London=SW1+9 9AA, London=N1+9 9AA, London=E1+9 9AA, Manchester=M2+9 9AA,
			Norwich=NR3+ 9AA, Nottingham=NG7+ 9AA, Oxford=OX4+ 9AA, Plymouth=PL6+ 9AA, Reading=RG1+ 9AA, Sheffield=S1+9 9AA,
			Swansea=SA2+ 9AA, Truro=TR1+ 9AA, Worcester=WR5+ 9AA, York=YO2+9 9AA`),
		lastLines: "{C}\n{P}",
		phones:    list(`07999 999999, 07999999999, 01999 999999, 020 7999 9999, 0199 999 9999, +44 7999 999999`),
		account: func(rng *rand.Rand) (country, number string) {
			return "GB", Pattern(rng, "AAAA99999999999999")
		},
		months:    list("January, February, March, April, May, June, July, August, September, October, November, December"),
		dateForms: list("DD/MM/YYYY, D/M/YY, DD/MM/YY, DD.MM.YY, D MONTH YYYY, DD-MM-YYYY"),
		thousands: ",", point: ".",
		words: func(units, cents int, rng *rand.Rand) string {
			pounds := counted(inEnglish(units, " and "), units, "pound", "pounds")
			if cents == 0 {
				return pounds + " only"
			}
			return pounds + oneOf(rng, []string{fmt.Sprintf(" %dp", cents), " and " + counted(inEnglish(cents, ""), cents, "penny", "pence")})
		},
	}
})

var american = sync.OnceValue(func() *Language {
	l := *british()
	l.streetForms = list(`{N} {S} St, {N} {S} Ave, {N}0 {S} Blvd, {N}5 {S} Drive, {N}2 {S} Road, {N} N {S} St, {N}8 {S} Court`)
	l.towns = townList(`Albany NY=122+99, Atlanta GA=303+99, Austin TX=787+99, Boise ID=837+99, Boston MA=021+99, Chicago IL=606+99,
		Columbus OH=432+99, Denver CO=802+99, Detroit MI=482+99, Fresno CA=937+99, Houston TX=770+99, Madison WI=537+99,
		Memphis TN=381+99, Miami FL=331+99, New York NY=100+99, Omaha NE=681+99, Phoenix AZ=850+99, Portland OR=972+99,
		Raleigh NC=276+99, Richmond VA=232+99, San Jose CA=951+99, Seattle WA=981+99, Tulsa OK=741+99, Wichita KS=672+99`)
	l.lastLines = "{C} {P}"
	l.phones = list(`(299) 499-9999, 699-399-9999, 899.799.9999, (599) 899-9999, 399-299-9999, +1 799 699 9999`)
	l.dateForms = []string{"MM/DD/YYYY", "M/D/YY", "M/D/YYYY", "MM-DD-YY", "MONTH D, YYYY"}
	l.words = func(units, cents int, _ *rand.Rand) string {
		return fmt.Sprintf("%s and %02d/100", inEnglish(units, " "), cents)
	}
	return &l
})

var (
	englishUnits = [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}
	englishTens = [...]string{2: "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
)

// inEnglish spells a number below a million, with the given link before its tens.
func inEnglish(number int, link string) string {
	var head string
	var rest int
	switch {
	case number < 20:
		return englishUnits[number]
	case number < 100 && number%10 == 0:
		return englishTens[number/10]
	case number < 100:
		return englishTens[number/10] + "-" + englishUnits[number%10]
	case number < 1000:
		head, rest = englishUnits[number/100]+" hundred", number%100
	default:
		head, rest = inEnglish(number/1000, link)+" thousand", number%1000
	}
	switch {
	case rest == 0:
		return head
	case rest < 100:
		return head + link + inEnglish(rest, link)
	}
	return head + " " + inEnglish(rest, link)
}
