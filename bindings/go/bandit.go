package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"cmp"
	"sync"
	"unsafe"
)

// A Bandit chooses among arms, round after round, for the most reward. Calls on one take turns.
type Bandit struct {
	h    *handle[rawBandit]
	turn sync.Mutex // a goroutine that waited in C would hold a thread
}

type rawBandit = *C.kriga_bandit

// A Choice is the arm to pull, and the ticket for its reward.
type Choice struct {
	Arm    int
	Ticket int64
}

// NewBandit returns a bandit with a point of features for each arm.
func NewBandit(arms Points, options Options) (*Bandit, error) {
	if err := arms.check(); err != nil {
		return nil, err
	}
	return newBandit(arms, arms.Len(), options)
}

// NewIndependentBandit returns one whose arms have no features.
func NewIndependentBandit(count int, options Options) (*Bandit, error) {
	return newBandit(Points{}, count, options)
}

func newBandit(arms Points, count int, options Options) (*Bandit, error) {
	h, err := create(options, "bandit", freeBandit, func(o *C.kriga_options, out *rawBandit, e errorOut) status {
		return C.kriga_bandit_new(doubles(arms.Values), C.int64_t(count), arms.d(), o, out, e)
	})
	return unlessFailed(&Bandit{h: h}, err)
}

func (b *Bandit) call(f func(rawBandit, errorOut) status) error {
	b.turn.Lock()
	defer b.turn.Unlock()
	return b.h.call(f)
}

// Size returns the number of arms.
func (b *Bandit) Size() (int, error) {
	var count C.int64_t
	err := b.call(func(p rawBandit, e errorOut) status { return C.kriga_bandit_size(p, &count, e) })
	return int(count), err
}

// Choose picks an arm. The context may be nil; allowed is nil, or has an entry for each arm.
func (b *Bandit) Choose(context []float64, allowed []bool) (Choice, error) {
	if allowed != nil {
		count, err := b.Size()
		if err = cmp.Or(err, checkLength("allowed", allowed, count, false)); err != nil {
			return Choice{}, err
		}
	}
	var arm, ticket C.int64_t
	err := b.call(func(p rawBandit, e errorOut) status {
		mask := (*C.uint8_t)(unsafe.Pointer(unsafe.SliceData(allowed)))
		return C.kriga_bandit_choose(p, doubles(context), length(context), mask, &arm, &ticket, e)
	})
	return Choice{int(arm), int64(ticket)}, err
}

// Reward gives a choice's reward. Rewards may come late, in any order, or never.
func (b *Bandit) Reward(ticket int64, reward float64) error {
	return b.call(func(p rawBandit, e errorOut) status {
		return C.kriga_bandit_reward(p, C.int64_t(ticket), C.double(reward), e)
	})
}

// Add gives a log of earlier rounds, oldest first. With no context, contexts is Points{}.
func (b *Bandit) Add(arms []int, rewards []float64, contexts Points) error {
	err := cmp.Or(checkLength("rewards", rewards, len(arms), false),
		checkLength("contexts", contexts.Values, len(arms)*contexts.D, false))
	if err != nil {
		return err
	}
	return b.call(func(p rawBandit, e errorOut) status {
		return C.kriga_bandit_add(p, int64s(arms), doubles(contexts.Values), contexts.d(), doubles(rewards), length(arms), e)
	})
}

// Report returns each arm's mean, interval, pulls and probability of being best, in this context.
func (b *Bandit) Report(context []float64) (Report, error) {
	b.turn.Lock()
	defer b.turn.Unlock()
	return b.h.report(func(p rawBandit, out **C.kriga_report, e errorOut) status {
		return C.kriga_bandit_report(p, doubles(context), length(context), out, e)
	})
}

// LoadBandit reads what MarshalBinary wrote, in any language and in this or an earlier release. Of the
// options, only threads counts.
func LoadBandit(file []byte, options Options) (*Bandit, error) {
	h, err := create(options, "bandit", freeBandit, func(o *C.kriga_options, out *rawBandit, e errorOut) status {
		return C.kriga_bandit_load(bytesOf(file), length(file), o, out, e)
	})
	return unlessFailed(&Bandit{h: h}, err)
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (b *Bandit) MarshalBinary() ([]byte, error) {
	b.turn.Lock()
	defer b.turn.Unlock()
	return b.h.save(func(p rawBandit, file unsafe.Pointer, capacity C.int64_t, size *C.int64_t, e errorOut) status {
		return C.kriga_bandit_save(p, file, capacity, size, e)
	})
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. No other call may overlap it.
func (b *Bandit) UnmarshalBinary(file []byte) error {
	loaded, err := LoadBandit(file, nil)
	if err != nil {
		return err
	}
	b.h, loaded.h = loaded.h, b.h
	return loaded.Close()
}

// Close frees the memory, once the calls in flight have ended.
func (b *Bandit) Close() error { return b.h.close() }

func freeBandit(p rawBandit) { C.kriga_bandit_free(p) }
