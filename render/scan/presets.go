package scan

import (
	"fmt"
	"maps"
	"strings"
)

// Look is the writer's manner, the pen, the paper and the scanner or camera of one picture. Table explains each field.
type Look struct {
	Slant, Ascenders, Descenders, Haste, Wobble, CrossingOut float64
	Pen, Flow, Nib, Contrast, Grain                          float64
	Paper, Ruling, ShowThrough, Neighbours                   float64
	Print, Stamp, Colour                                     float64
	Skew, Warp, Perspective, Curl                            float64
	Light, Shadow                                            float64
	Blur, Noise, JPEG, Fax                                   float64
}

// Effect describes one field of Look.
type Effect struct {
	Name, Help string
	min, max   float64
	off        float64 // the value in a clean picture
	field      func(*Look) *float64
}

// Table lists every effect.
var Table = []Effect{
	{"pen", "line width in x-heights", 0.01, 1, 0.14, func(l *Look) *float64 { return &l.Pen }},
	{"flow", "how much the ink thins and fades along a stroke", 0, 1, 0, func(l *Look) *float64 { return &l.Flow }},
	{"nib", "how much thinner upstrokes are than downstrokes", 0, 1, 0, func(l *Look) *float64 { return &l.Nib }},
	{"contrast", "darkness of the ink", 0.05, 1, 1, func(l *Look) *float64 { return &l.Contrast }},
	{"paper", "tint, shading and mottling of the paper", 0, 1, 0, func(l *Look) *float64 { return &l.Paper }},
	{"ruling", "darkness of ruled lines, against the ink's", 0, 1, 0, func(l *Look) *float64 { return &l.Ruling }},
	{"show-through", "darkness of the writing on the back, against the ink's", 0, 0.5, 0, func(l *Look) *float64 { return &l.ShowThrough }},
	{"neighbours", "most x-heights by which the lines above and below reach in", 0, 1, 0, func(l *Look) *float64 { return &l.Neighbours }},
	{"skew", "clockwise turn in degrees", -45, 45, 0, func(l *Look) *float64 { return &l.Skew }},
	{"warp", "elastic displacement in x-heights", 0, 0.3, 0, func(l *Look) *float64 { return &l.Warp }},
	{"blur", "standard deviation in pixels", 0, 4, 0, func(l *Look) *float64 { return &l.Blur }},
	{"noise", "standard deviation in grey levels", 0, 50, 0, func(l *Look) *float64 { return &l.Noise }},
	{"jpeg", "JPEG quality", 1, 100, 0, func(l *Look) *float64 { return &l.JPEG }},
	{"grain", "how much the paper's fibres break up the ink", 0, 1, 0, func(l *Look) *float64 { return &l.Grain }},
	{"slant", "degrees added to the writer's slant", -30, 30, 0, func(l *Look) *float64 { return &l.Slant }},
	{"ascenders", "share by which ascenders are longer than the writer's", -0.5, 1.5, 0, func(l *Look) *float64 { return &l.Ascenders }},
	{"descenders", "share by which descenders are longer than the writer's", -0.5, 1.5, 0, func(l *Look) *float64 { return &l.Descenders }},
	{"haste", "x-heights over which the pen cuts its corners", 0, 0.5, 0, func(l *Look) *float64 { return &l.Haste }},
	{"wobble", "x-heights by which the pen strays, so that loops open and retraces part", 0, 0.5, 0, func(l *Look) *float64 { return &l.Wobble }},
	{"crossing-out", "how heavily a false start is struck out", 0, 1, 0, func(l *Look) *float64 { return &l.CrossingOut }},
	{"print", "darkness of printed text beside the writing", 0, 1, 0, func(l *Look) *float64 { return &l.Print }},
	{"stamp", "darkness of a rubber stamp", 0, 1, 0, func(l *Look) *float64 { return &l.Stamp }},
	{"colour", "saturation; without it, pictures are grey", 0.01, 1, 0, func(l *Look) *float64 { return &l.Colour }},
	{"perspective", "the camera's tilt in degrees", 0, 45, 0, func(l *Look) *float64 { return &l.Perspective }},
	{"curl", "how far the paper is from lying flat", 0, 1, 0, func(l *Look) *float64 { return &l.Curl }},
	{"light", "how dim and uneven the light is", 0, 1, 0, func(l *Look) *float64 { return &l.Light }},
	{"shadow", "darkness of a hard shadow", 0, 0.8, 0, func(l *Look) *float64 { return &l.Shadow }},
	{"fax", "height in pixels of a fax's black and white dots", 1, 8, 0, func(l *Look) *float64 { return &l.Fax }},
}

// Presets names the ready-made Effects.
func Presets() []string { return []string{"none", "scan", "photo", "fax"} }

// Preset returns the effects that have one of the names in Presets.
func Preset(name string) (Effects, error) {
	switch name {
	case "none":
		return Effects{}, nil
	case "scan":
		return onPaper(Effects{
			"paper": {0, 0.35, 0.5},
			"skew":  {-0.6, 0.6, 1},
			"blur":  {0.3, 0.65, 0.6},
			"noise": {0.5, 4, 0.5},
			"jpeg":  {30, 85, 0.1},
		}), nil
	case "photo":
		return onPaper(Effects{
			"paper":       {0.1, 0.5, 1},
			"skew":        {-2, 2, 1},
			"blur":        {0.3, 0.9, 0.8},
			"noise":       {1, 5, 1},
			"jpeg":        {40, 85, 0.15},
			"colour":      {0.6, 1, 1},
			"perspective": {2, 22, 1},
			"curl":        {0.1, 1, 0.7},
			"light":       {0.2, 0.9, 1},
			"shadow":      {0.15, 0.5, 0.5},
		}), nil
	case "fax":
		return onPaper(Effects{
			"pen":      {0.1, 0.28, 1}, // a fax loses a finer or fainter line
			"contrast": {0.8, 1, 1},
			"flow":     {0.2, 0.6, 1},
			"skew":     {-1.2, 1.2, 1},
			"noise":    {4, 14, 1},
			"fax":      {1.3, 2.2, 1},
		}), nil
	}
	return nil, fmt.Errorf("no effects are called %q; choose from %s", name, strings.Join(Presets(), ", "))
}

// onPaper adds what happens on the paper, however it is captured, to the effects of a device.
func onPaper(device Effects) Effects {
	effects := Effects{
		"pen":          {0.08, 0.3, 1},
		"flow":         {0.2, 0.9, 1},
		"nib":          {0, 0.6, 0.6},
		"contrast":     {0.6, 1, 1},
		"grain":        {0.1, 0.6, 0.6},
		"ruling":       {0.1, 0.4, 0.08},
		"show-through": {0.04, 0.14, 0.06},
		"neighbours":   {0.15, 0.6, 0.04},
		"warp":         {0.12, 0.24, 1},
		"slant":        {-12, 8, 1},
		"ascenders":    {-0.2, 0.4, 1},
		"descenders":   {-0.1, 0.8, 1},
		"haste":        {0.03, 0.15, 0.4},
		"wobble":       {0.03, 0.12, 0.7},
		"crossing-out": {0.1, 1, 0.01},
		"print":        {0.5, 1, 0.02},
		"stamp":        {0.3, 0.6, 0.01},
	}
	maps.Copy(effects, device)
	return effects
}
