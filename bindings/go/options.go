package kriga

// #include <kriga/kriga.h>
import "C"

// Options go by the names in kriga's manual. A value is a string, an int, an int64, a float64 or
// a []float64. Nil is the defaults.
type Options map[string]any

// Help returns a Markdown table of the options of a scope: gp, select, study or bandit.
func Help(scope string) (help string, err error) {
	err = Options{}.call(scope, func(o *C.kriga_options, e errorOut) status {
		var text *C.char
		defer func() { help = C.GoString(text) }()
		return C.kriga_options_help(o, &text, e)
	})
	return help, err
}

func (options Options) with(scope string, use func(*C.kriga_options) error) error {
	if options == nil {
		return use(nil)
	}
	name, err := cText(scope)
	if err != nil {
		return err
	}
	var o *C.kriga_options
	if err := call(func(e errorOut) status { return C.kriga_options_new(name, &o, e) }); err != nil {
		return err
	}
	defer C.kriga_options_free(o)
	for name, value := range options {
		if err := set(o, name, value); err != nil {
			return err
		}
	}
	return use(o)
}

func (options Options) call(scope string, f func(*C.kriga_options, errorOut) status) error {
	return options.with(scope, func(o *C.kriga_options) error {
		return call(func(e errorOut) status { return f(o, e) })
	})
}

func set(o *C.kriga_options, option string, value any) error {
	name, err := cText(option)
	if err != nil {
		return err
	}
	switch v := value.(type) {
	case string:
		text, err := cText(v)
		if err != nil {
			return err
		}
		return call(func(e errorOut) status { return C.kriga_options_set_string(o, name, text, e) })
	case int:
		return set(o, option, int64(v))
	case int64:
		return call(func(e errorOut) status { return C.kriga_options_set_int(o, name, C.int64_t(v), e) })
	case float64:
		return call(func(e errorOut) status { return C.kriga_options_set_double(o, name, C.double(v), e) })
	case []float64:
		return call(func(e errorOut) status { return C.kriga_options_set_doubles(o, name, doubles(v), length(v), e) })
	}
	return invalid("option %q has a value of type %T; use a string, int, int64, float64 or []float64", option, value)
}

// create makes a handle by a function that takes options.
func create[P any](options Options, scope string, free func(P), f func(*C.kriga_options, *P, errorOut) status) (h *handle[P], err error) {
	err = options.with(scope, func(o *C.kriga_options) error {
		h, err = newHandle(free, func(out *P, e errorOut) status { return f(o, out, e) })
		return err
	})
	return h, err
}
