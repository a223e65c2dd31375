package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"math"
	"strings"
)

// A Report has results by the names in kriga's manual. A number is a list of one. The keys of
// the maps are in lower case.
type Report struct {
	Lists   map[string][]float64
	Texts   map[string]string
	numbers map[string]float64
}

// Number returns an entry that is one number, or else NaN.
func (r Report) Number(name string) float64 {
	if number, ok := r.numbers[strings.ToLower(strings.Join(strings.Fields(name), ""))]; ok {
		return number
	}
	return math.NaN()
}

func copyReport(raw *C.kriga_report) Report {
	r := Report{map[string][]float64{}, map[string]string{}, map[string]float64{}}
	var name, text *C.char
	for i := C.int64_t(0); C.kriga_report_name(raw, i, &name, nil) == C.KRIGA_OK && name != nil; i++ {
		key := C.GoString(name)
		var count C.int64_t
		if C.kriga_report_get_doubles(raw, name, nil, 0, &count, nil) != C.KRIGA_OK {
			C.kriga_report_get_string(raw, name, &text, nil)
			r.Texts[key] = C.GoString(text)
			continue
		}
		r.Lists[key] = make([]float64, count)
		C.kriga_report_get_doubles(raw, name, doubles(r.Lists[key]), count, nil, nil)
		if number := C.double(0); count == 1 && C.kriga_report_get_double(raw, name, &number, nil) == C.KRIGA_OK {
			r.numbers[key] = float64(number)
		}
	}
	return r
}

func (h *handle[P]) report(read func(P, **C.kriga_report, errorOut) status) (Report, error) {
	var raw *C.kriga_report
	if err := h.call(func(p P, e errorOut) status { return read(p, &raw, e) }); err != nil {
		return Report{}, err
	}
	defer C.kriga_report_free(raw)
	return copyReport(raw), nil
}
