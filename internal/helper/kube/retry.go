package kube

import "k8s.io/apimachinery/pkg/util/wait"

// Retry calls do until it succeeds, its error is not retriable or the back-off ends, and returns
// the last error. client-go's retry.OnError before v0.37 returns nil if the first call is
// canceled or times out.
func Retry(backoff wait.Backoff, retriable func(error) bool, do func() error) (err error) {
	_ = wait.ExponentialBackoff(backoff, func() (bool, error) { // err says more than "timed out"
		err = do()
		return err == nil || !retriable(err), nil
	})
	return err
}
