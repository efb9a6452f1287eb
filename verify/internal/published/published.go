// Package published holds the matchers from the literature that the default decision does not use. They can be
// chosen by name, to compare against.
package published

import (
	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/offline/feature"
	"github.com/ductus/ductus/verify/internal/online"
)

type (
	penMethod  = matcher.Method[*online.Style, *online.Signature]
	scanMethod = matcher.Method[*offline.Style, *offline.Signature]
	penFunc    = matcher.Func[*online.Signature]
	scanFunc   = matcher.Func[*offline.Signature]
)

// PenMethods returns the matchers of pen signatures.
func PenMethods() []matcher.Method[*online.Style, *online.Signature] {
	return []penMethod{
		{Name: "dtw", Title: "Speed and direction over time", Prepare: prepareWarping},
		{Name: "hmm", Title: "The order of movements", Prepare: prepareHMM},
		{Name: "global", Title: "Overall habits, such as time and lifts", Prepare: prepareGlobal},
		{Name: "pressure", Title: "The rhythm of pressure, or of speed without it", Prepare: preparePressure},
	}
}

// ScanMethods returns the matchers of scanned signatures.
func ScanMethods() []matcher.Method[*offline.Style, *offline.Signature] {
	return []scanMethod{
		{Name: "contour", Title: "The outline, piece by piece", Prepare: prepareContour},
		{Name: "gsc", Title: "Edges, corners and hollows", Prepare: prepareWordShape},
		{Name: "moments", Title: "Overall proportions", Prepare: byClassifier(trainNetwork)},
		{Name: "template", Title: "Where the ink lies", Prepare: pairwise(blurred, feature.Vector.SquaredDistance)},
		{Name: "profile", Title: "Ink by row and by column", Prepare: pairwise(newProfiles, projections.Distance)},
		{Name: "svm", Title: "Stroke directions by area", Prepare: byClassifier(trainSVM)},
		{Name: "chen-srihari", Title: "The outline with edges, corners and hollows", Prepare: prepareChenSrihari},
	}
}

func each[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
