package stress

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"
)

// DefaultTimeout is how long a Program may take over one answer, its start included.
const DefaultTimeout = 30 * time.Second

// A program that breaks is started again, but not for ever.
const (
	maxHangs       = 10
	maxBreaksInRow = 100
	maxBreaksFirst = 3 // before it has given any score
)

// Program is a verifier that runs as a local process and speaks JSON Lines. It is given one signer at a time.
type Program struct {
	command string
	words   []string
	timeout time.Duration

	mutex         sync.Mutex // held for the whole of a signer
	process       *process   // nil until needed, and after a break
	requests      int
	hangs, breaks int
	scored        bool
	givenUp       error
}

// NewProgram prepares a command, which is split into words as a POSIX shell would but is run without one.
// The caller must Close it.
func NewProgram(command string, timeout time.Duration) (*Program, error) {
	words, err := shellquote.Split(command)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("cannot read the verifier command %q; give a program and its arguments, with quotes in pairs", command)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run the verifier: %w; give the path of a program, or its interpreter first", err)
	}
	if timeout <= 0 {
		return nil, fmt.Errorf("the timeout is %v; give a positive one, such as 30s", timeout)
	}
	return &Program{command: command, words: words, timeout: timeout}, nil
}

// Name implements Verifier.
func (p *Program) Name() string { return p.command }

// Enroll implements Verifier. After a hang, a crash or nonsense, it starts the program again and enrols again.
func (p *Program) Enroll(references []Specimen, use func(Scorer) error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	enrolment := request{Op: opEnroll}
	for _, reference := range references {
		enrolment.References = append(enrolment.References, onTheWire(reference))
	}
	if _, err := p.ask(enrolment); err != nil {
		return err
	}
	enrolled := p.process
	return use(func(probe Specimen) (float64, error) {
		if p.process != enrolled {
			if _, err := p.ask(enrolment); err != nil {
				return 0, err
			}
			enrolled = p.process
		}
		sample := onTheWire(probe)
		return p.ask(request{Op: opVerify, Probe: &sample})
	})
}

// Close ends the program's input, and kills it if it has not exited two seconds later.
func (p *Program) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.process != nil {
		p.process.stop(2 * time.Second)
		p.process = nil
	}
}

func (p *Program) ask(question request) (score float64, err error) {
	if p.givenUp != nil {
		return 0, p.givenUp
	}
	if p.process == nil {
		if p.process, err = start(p.words); err != nil {
			return 0, fmt.Errorf("cannot run the verifier: %w", err)
		}
	}
	p.requests++
	question.ID = p.requests
	line, err := json.Marshal(question)
	if err != nil {
		return 0, err
	}
	answer, failure := p.process.exchange(append(line, '\n'), p.timeout)
	if failure == nil {
		score, failure = parseAnswer(answer, question)
	}
	if failure == nil {
		if question.Op == opVerify {
			p.scored, p.breaks = true, 0
		}
		return score, nil
	}
	if failure.Fault == Refused {
		return 0, failure
	}
	return 0, p.broke(failure)
}

// broke discards the process, whose state is now unknown, and decides whether to go on.
func (p *Program) broke(failure *Failure) error {
	p.process.stop(0)
	p.process = nil
	p.breaks++
	if failure.Fault == Hung {
		p.hangs++
	}
	if p.hangs >= maxHangs || p.breaks >= maxBreaksInRow || !p.scored && p.breaks >= maxBreaksFirst {
		p.givenUp = errors.New("stopped after repeated failures, in the last of which " + failure.Error())
		return p.givenUp
	}
	return failure
}

// process is one run of a Program.
type process struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *bufio.Scanner
	log     tail
	stopped bool
}

func start(words []string) (*process, error) {
	p := &process{cmd: exec.Command(words[0], words[1:]...)}
	p.cmd.Stderr, p.cmd.WaitDelay = &p.log, time.Second
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	p.answers = bufio.NewScanner(output)
	return p, p.cmd.Start()
}

// exchange sends one line and waits for one.
func (p *process) exchange(line []byte, timeout time.Duration) ([]byte, *Failure) {
	answered := make(chan bool, 1)
	go func() {
		_, _ = p.input.Write(line) // a program that has gone shows as the end of its output
		answered <- p.answers.Scan()
	}()
	select {
	case ok := <-answered:
		if ok {
			return p.answers.Bytes(), nil
		}
	case <-time.After(timeout):
		return nil, &Failure{Hung, fmt.Sprintf("no answer in %v; flush standard output after each line, or raise the timeout", timeout)}
	}
	if errors.Is(p.answers.Err(), bufio.ErrTooLong) {
		return nil, &Failure{Nonsense, "a line of over 64 KB"}
	}
	p.stop(time.Second)
	return nil, &Failure{Crashed, strings.TrimSpace(fmt.Sprintf("%v\n%s", p.cmd.ProcessState, strings.ToValidUTF8(string(p.log), "")))}
}

// stop closes the process's input and waits for it, killing it after the grace.
func (p *process) stop(grace time.Duration) {
	if p.stopped {
		return
	}
	p.stopped = true
	p.input.Close()
	killer := time.AfterFunc(grace, func() { _ = p.cmd.Process.Kill() })
	defer killer.Stop()
	_ = p.cmd.Wait() // ProcessState has the outcome
}

// tail keeps the end of what is written to it, where a traceback says why.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const keep = 600
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-keep):]
	return len(data), nil
}
