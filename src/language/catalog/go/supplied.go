// Passing the calls of supplied functions to the judge.

package deskjudge

import (
	"bufio"
	"os"
	"reflect"
	"strings"
	"sync"
)

var judge struct {
	sync.Mutex
	socket  *os.File
	results *bufio.Reader
}

// Ask calls a supplied function. Its declaration is its name, its result's kind and its arguments' kinds.
// result points to a variable, or is nil for a function without one.
func Ask(declaration string, result any, arguments ...any) {
	words := strings.Fields(declaration)
	var out writer
	out.begin("[")
	out.quote(words[0])
	for index, argument := range arguments {
		out.write(words[2+index], reflect.ValueOf(argument))
	}
	out.end()

	judge.Lock()
	defer judge.Unlock()
	if judge.socket == nil {
		judge.socket = os.NewFile(5, "judge")
		judge.results = bufio.NewReader(judge.socket)
	}
	if _, err := judge.socket.Write(append(out.text, '\n')); err != nil {
		os.Exit(1)
	}
	line, err := judge.results.ReadString('\n')
	if err != nil {
		os.Exit(1)
	}
	if result != nil {
		// The reader expects every value to be in an array.
		in := reader{rest: strings.TrimSpace(line) + "]"}
		in.read(words[1], reflect.ValueOf(result).Elem())
	}
}
