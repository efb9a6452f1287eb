// Package decimal reads and writes the numbers of ink files. It gives strconv's results, several times faster
// on the short numbers that pens report, and reads numbers that abut, as in "3-5.5.5".
package decimal

import (
	"math"
	"strconv"
)

// exactDigits is how many digits a float64 holds exactly, so that one division rounds correctly.
const exactDigits = 15

var powersOfTen = [exactDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Scan returns the number that text starts with and its length, which is 0 if there is none.
// A number too large for a float64 is infinite.
func Scan(text []byte) (value float64, length int) {
	start := signLength(text)
	var mantissa int64
	i := start
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		mantissa = mantissa*10 + int64(text[i]-'0')
	}
	digits, places := i-start, 0
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && text[i]-'0' < 10; i++ {
			mantissa = mantissa*10 + int64(text[i]-'0')
			places++
		}
	}
	if digits+places == 0 {
		return 0, 0
	}
	if exponent := exponentLength(text[i:]); exponent > 0 || digits+places > exactDigits {
		value, _ = strconv.ParseFloat(string(text[:i+exponent]), 64)
		return value, i + exponent
	}
	value = float64(mantissa)
	if places > 0 {
		value /= powersOfTen[places]
	}
	if text[0] == '-' {
		value = -value
	}
	return value, i
}

// Parse returns the number that is the whole of text.
func Parse(text []byte) (value float64, ok bool) {
	value, length := Scan(text)
	return value, length > 0 && length == len(text)
}

func signLength(text []byte) int {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return 1
	}
	return 0
}

func exponentLength(text []byte) int {
	if len(text) < 2 || text[0]|0x20 != 'e' {
		return 0
	}
	start := 1 + signLength(text[1:])
	end := start
	for end < len(text) && text[end]-'0' < 10 {
		end++
	}
	if end == start {
		return 0
	}
	return end
}

// Append appends the shortest digits that read back as the finite value, with no exponent.
func Append(b []byte, value float64) []byte {
	const scale = 10000
	size := math.Abs(value)
	scaled := uint64(size*scale + 0.5)
	if size >= 1e11 || float64(scaled)/scale != size {
		return strconv.AppendFloat(b, value, 'f', -1, 64)
	}
	if value < 0 {
		b = append(b, '-')
	}
	b = strconv.AppendUint(b, scaled/scale, 10)
	if part := scaled % scale; part != 0 {
		b = append(b, '.', '0'+byte(part/1000), '0'+byte(part/100%10), '0'+byte(part/10%10), '0'+byte(part%10))
		for b[len(b)-1] == '0' {
			b = b[:len(b)-1]
		}
	}
	return b
}
