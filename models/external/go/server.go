// Runs steps on net/http, which gives each connection a goroutine.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// What a call does with the backend's pool.
const (
	borrow = iota
	overHeld
	take
	giveBack
)

// A failure is the status that ends a request, or 0 if nothing has failed.
type failure int

type step struct {
	kind    byte
	amount  uint64
	backend int
	steps   []step
}

func main() {
	host := os.Getenv("HOST")
	if host == "" {
		host = "127.0.0.1"
	}
	http.HandleFunc("/work", work)
	log.Fatal(http.ListenAndServe(net.JoinHostPort(host, os.Getenv("PORT")), nil))
}

func work(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	query := r.URL.Query()
	seed, err := strconv.ParseUint(query.Get("seed"), 10, 32)
	p := parser{rest: query.Get("steps")}
	steps, ok := p.group(0)
	if err != nil || seed == 0 || !ok || p.rest != "" || p.responseBytes > 1e8 {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	state, failed := run(steps, uint32(seed), nil)
	if failed != 0 {
		w.WriteHeader(int(failed))
		return
	}
	body := strconv.FormatUint(uint64(state), 10)
	if padding := p.responseBytes - len(body); padding > 0 {
		body += strings.Repeat("\n", padding)
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = io.WriteString(w, body) // A client that has left needs no answer.
}

// run runs steps in order. held lists the backends of which the request holds a connection.
func run(steps []step, state uint32, held []int) (uint32, failure) {
	var failed failure
	for i := 0; i < len(steps) && failed == 0; i++ {
		switch s := steps[i]; s.kind {
		case 'c':
			state = compute(state, s.amount)
		case 'r':
			state = compute(state, 1)
		case 'w', 'b': // In Go every driver blocks only its own goroutine.
			state, failed = call(s, state, poolUse(s.backend, held))
		case 'S':
			state, failed = run(s.steps, state, held)
		case 'P':
			state, failed = parallel(s.steps, state, held)
		case 'H':
			state, failed = hold(s, state, held)
		}
	}
	return state, failed
}

func hold(s step, state uint32, held []int) (uint32, failure) {
	state, failed := call(s, state, take)
	if failed != 0 {
		return state, failed
	}
	state, failed = run(s.steps, state, append([]int{s.backend}, held...))
	state, notGiven := call(s, state, giveBack)
	if failed != 0 {
		return state, failed
	}
	return state, notGiven
}

func parallel(steps []step, state uint32, held []int) (uint32, failure) {
	states := make([]uint32, len(steps))
	failures := make([]failure, len(steps))
	var branches sync.WaitGroup
	for i := range steps {
		branches.Add(1)
		go func(i int) {
			defer branches.Done()
			states[i], failures[i] = run(steps[i:i+1], nonZero(state+uint32(i+1)*0x9E3779B9), held)
		}(i)
	}
	branches.Wait()
	var joined uint32
	for i, failed := range failures {
		if failed != 0 {
			return state, failed
		}
		joined = joined*31 + states[i]
	}
	return nonZero(joined), 0
}

func nonZero(state uint32) uint32 {
	if state == 0 {
		return 1
	}
	return state
}

func compute(x uint32, rounds uint64) uint32 {
	for ; rounds > 0; rounds-- {
		x ^= x << 13
		x ^= x >> 17
		x ^= x << 5
	}
	return x
}

func poolUse(backend int, held []int) int {
	for _, each := range held {
		if each == backend {
			return overHeld
		}
	}
	return borrow
}

// call returns the backend's answer, or else the state as it was and a failure.
func call(s step, state uint32, use int) (uint32, failure) {
	line := fmt.Sprintf("%d %d", state, s.amount)
	if use != borrow {
		line += fmt.Sprintf(" %d %d", s.backend, use)
	} else if s.backend != 0 {
		line += fmt.Sprintf(" %d", s.backend)
	}
	reply := ask(line + "\n")
	switch next, err := strconv.ParseUint(reply, 10, 32); {
	case err == nil:
		return uint32(next), 0
	case reply == "BUSY":
		return state, http.StatusServiceUnavailable
	case reply == "LATE":
		return state, http.StatusGatewayTimeout
	}
	return state, http.StatusBadGateway
}

// A connection to the backend carries one call at a time, and is kept for the next.
type connection struct {
	net.Conn
	lines *bufio.Reader
}

var idle = make(chan connection, 1<<16)

// ask returns the answer to a line, or "" if the connection is lost.
func ask(line string) string {
	var c connection
	select {
	case c = <-idle:
	default:
		opened, err := net.Dial("tcp", os.Getenv("BACKEND"))
		if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.EADDRNOTAVAIL) {
			log.Fatal(err) // A server that carried on would give wrong numbers.
		} else if err != nil {
			return ""
		}
		c = connection{opened, bufio.NewReaderSize(opened, 32)}
	}
	_, _ = io.WriteString(c, line) // If this fails, so does the read.
	reply, err := c.lines.ReadString('\n')
	if err != nil {
		c.Close()
		return ""
	}
	idle <- c
	return strings.TrimSuffix(reply, "\n")
}

var stepPattern = regexp.MustCompile(`^(?:[cwbr](\d{1,13})|[HPS])(?:@(\d{1,4}))?`)

type parser struct {
	rest          string
	responseBytes int
}

// group takes the steps of one group from the front of the text.
func (p *parser) group(depth int) ([]step, bool) {
	var steps []step
	for p.rest != "" && p.rest[0] != ')' {
		if len(steps) > 0 && !p.skip(",") {
			return nil, false
		}
		found := stepPattern.FindStringSubmatch(p.rest)
		if found == nil {
			return nil, false
		}
		s := step{kind: p.rest[0]}
		p.skip(found[0])
		s.amount, _ = strconv.ParseUint(found[1], 10, 64) // A missing number is 0.
		s.backend, _ = strconv.Atoi(found[2])
		if s.kind == 'r' {
			p.responseBytes += int(s.amount)
		}
		if found[1] == "" {
			ok := depth < 32 && p.skip("(")
			if ok {
				s.steps, ok = p.group(depth + 1)
			}
			if !ok || !p.skip(")") {
				return nil, false
			}
		}
		steps = append(steps, s)
	}
	return steps, true
}

func (p *parser) skip(prefix string) bool {
	found := strings.HasPrefix(p.rest, prefix)
	p.rest = strings.TrimPrefix(p.rest, prefix)
	return found
}
