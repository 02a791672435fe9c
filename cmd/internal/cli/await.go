package cli

import "context"

// Await returns what work returns, or leaves it behind when ctx ends. It is for work
// that can block for ever, such as reading standard input.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
