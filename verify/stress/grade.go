package stress

// Grade is a kind of presentation. The synthetic ones differ in what the forger knows.
type Grade string

// The corpus's own signatures, and then the synthetic grades from the least knowledge to the most.
const (
	Genuine Grade = "genuine"
	Skilled Grade = "skilled"
	Other   Grade = "other"
	Name    Grade = "name"
	Traced  Grade = "traced"
	Fluent  Grade = "fluent"
	One     Grade = "one"
	Several Grade = "several"
	Climbed Grade = "climbed"
)

// Grades returns the grades that a Forger can attempt.
func Grades() []Grade { return []Grade{Other, Name, Traced, Fluent, One, Several, Climbed} }

// allGrades are the rows of a report.
func allGrades() []Grade { return append([]Grade{Genuine, Skilled}, Grades()...) }

// Title names the grade for a reader.
func (g Grade) Title() string {
	title, _ := g.describe()
	return title
}

// Help says in a sentence what is presented.
func (g Grade) Help() string {
	_, help := g.describe()
	return help
}

func (g Grade) describe() (title, help string) {
	switch g {
	case Genuine:
		return "Genuine", "The signer's own signatures that were not enrolled."
	case Skilled:
		return "Skilled forgers", "The corpus's own forgeries, which people made unless the corpus is invented."
	case Other:
		return "Another person", "The forger knows nothing, and presents somebody else's signature."
	case Name:
		return "Name only", "The forger knows the name, and makes up a signature for it."
	case Traced:
		return "Traced shape", "The forger follows a picture slowly, with tremor and hesitations."
	case Fluent:
		return "Fluent shape", "The forger has a picture, and infers natural speed from its curves."
	case One:
		return "One signature", "The forger has one of the signer's signatures, and varies its lognormal strokes."
	case Several:
		return "Several signatures", "The forger has up to five, and samples a model of how they vary."
	case Climbed:
		return "Hill climbing", "The forger has a picture, sees the scores, and keeps each change that raises them."
	}
	return string(g), ""
}

// synthetic reports whether a test makes the grade's signatures, and does not take them from the corpus.
func (g Grade) synthetic() bool { return g != Genuine && g != Skilled && g != Other }
