package lognormal

import (
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

const tableSteps = 512

// table holds a smooth function of [0, 1] at equal steps, for loops that cannot afford exp and erf.
type table [tableSteps + 2]float64

func tabulate(f func(x float64) float64) *table {
	var t table
	for i := range t {
		t[i] = f(min(float64(i)/tableSteps, 1))
	}
	return &t
}

// at interpolates the function, which keeps its end values outside [0, 1].
func (t *table) at(x float64) float64 {
	if !(x > 0) {
		return t[0]
	}
	if x >= 1 {
		return t[tableSteps]
	}
	x *= tableSteps
	i := int(x) & (tableSteps - 1)
	return t[i] + (x-float64(i))*(t[i+1]-t[i])
}

// normalReach is how many standard deviations to either side standardNormal covers.
const normalReach = 4

type normalTables struct{ density, share *table }

var standardNormal = sync.OnceValue(func() normalTables {
	over := func(f func(z float64) float64) *table {
		return tabulate(func(x float64) float64 { return f((2*x - 1) * normalReach) })
	}
	return normalTables{over(distuv.UnitNormal.Prob), over(distuv.UnitNormal.CDF)}
})
