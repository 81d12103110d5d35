// Package deskjudge is the driver protocol for Go, built once. It finds types by reflection.
package deskjudge

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"
	"strings"
)

// The size of request from which the judge is told at once where the call begins and ends.
const announcedFrom = 64 << 10

var replies = os.NewFile(3, "replies")

// A call is a line of the manifest, with the submission's function for it. A method takes its object first.
type call struct {
	name, result string
	params       []string
	function     reflect.Value
}

// A step is one call that the request asks for.
type step struct {
	call      *call
	arguments []reflect.Value
	result    reflect.Value
	// The result as text, if it had to be written down at once.
	snapshot []byte
}

func send(text []byte) {
	if _, err := replies.Write(text); err != nil {
		os.Exit(1)
	}
}

func reply(line string) {
	send([]byte(line + "\n"))
	os.Exit(0)
}

// Serve answers the one request with entry, which is the function or the class's constructor.
func Serve(manifest string, entry any) {
	meter := newMeter()
	if kib, err := strconv.Atoi(os.Getenv("DESKJUDGE_STACK_KIB")); err == nil {
		debug.SetMaxStack(kib << 10)
	}
	lines := strings.Split(manifest, "\n")
	var calls []*call
	for _, line := range lines[1:] {
		words := strings.Fields(line)
		calls = append(calls, &call{name: words[0], result: words[1], params: words[2:]})
	}
	calls[0].function = reflect.ValueOf(entry)
	isClass := lines[0] == "class"
	request, _ := bufio.NewReaderSize(os.NewFile(4, "requests"), 1<<16).ReadString('\n')
	isLarge := len(request) >= announcedFrom
	if isLarge {
		meter.suspendCollector()
	}
	steps := readSteps(calls, isClass, &reader{rest: request})
	if isLarge {
		meter.settle()
		send([]byte("begin\n"))
	}
	meter.start()
	kept := 0
	if isClass {
		kept = driveClass(steps, meter)
	} else {
		steps[0].run()
	}
	send([]byte(meter.stop(kept)))
	debug.SetMemoryLimit(math.MaxInt64)
	answer(steps, isClass)
}

// readSteps builds the arguments of every call.
func readSteps(calls []*call, isClass bool, in *reader) []step {
	calls[0].check(0)
	if !isClass {
		return []step{calls[0].read(0, in)}
	}
	if calls[0].function.Type().NumOut() == 0 {
		reply("missing the constructor of `" + calls[0].name + "` returns nothing")
	}
	object := calls[0].function.Type().Out(0)
	if object.Kind() != reflect.Pointer {
		object = reflect.PointerTo(object)
	}
	methods := map[string]*call{}
	for _, method := range calls[1:] {
		method.function = findMethod(object, method.name)
		methods[method.name] = method
	}
	var names []string
	in.eat("[")
	in.read("string[]", reflect.ValueOf(&names).Elem())
	in.eat("[")
	steps := append(make([]step, 0, len(names)), calls[0].read(0, in))
	for _, name := range names[1:] {
		methods[name].check(1)
		steps = append(steps, methods[name].read(1, in))
	}
	return steps
}

func (c *call) returns() bool { return c.result != "void" && c.result[0] != '#' }

// check replies if the function is not as the problem declares it. Its parameters start at first.
func (c *call) check(first int) {
	given := c.function.Type()
	isRight := given.NumIn() == first+len(c.params)
	for index, kind := range c.params {
		isRight = isRight && fits(kind, given.In(first+index))
	}
	result := "void"
	if c.returns() {
		isRight, result = isRight && given.NumOut() == 1 && fits(c.result, given.Out(0)), c.result
	}
	if !isRight {
		reply(fmt.Sprintf("missing `%s` is not defined as (%s) %s", c.name, strings.Join(c.params, ", "), result))
	}
}

func (c *call) read(first int, in *reader) step {
	arguments := make([]reflect.Value, first+len(c.params))
	in.eat("[")
	for index, kind := range c.params {
		arguments[first+index] = reflect.New(c.function.Type().In(first + index)).Elem()
		in.read(kind, arguments[first+index])
	}
	in.eat("]")
	return step{call: c, arguments: arguments}
}

func (s *step) run() {
	if results := s.call.function.Call(s.arguments); len(results) > 0 {
		s.result = results[0]
	}
}

func (s *step) write(out *writer) {
	if s.snapshot != nil {
		out.begin("")
		out.text = append(out.text, s.snapshot...)
	} else if s.call.returns() {
		out.write(s.call.result, s.result)
	} else if index, err := strconv.Atoi(s.call.result[1:]); err == nil {
		out.write(s.call.params[index], s.arguments[index])
	} else {
		out.begin("null")
	}
}

// driveClass makes the calls, and returns how many bytes its snapshots hold.
func driveClass(steps []step, meter *meter) (kept int) {
	steps[0].run()
	object := steps[0].result
	if object.Kind() != reflect.Pointer {
		object = reflect.New(object.Type())
		object.Elem().Set(steps[0].result)
	}
	for index := 1; index < len(steps); index++ {
		next := &steps[index]
		next.arguments[0] = object
		next.run()
		// A later call may change a slice or a node that this one returned.
		if kind := next.result.Kind(); kind == reflect.Slice || kind == reflect.Pointer {
			meter.exempt(func() {
				var out writer
				next.write(&out)
				next.snapshot, next.result = out.text, reflect.Value{}
			})
			kept += cap(next.snapshot)
		}
	}
	return kept
}

func answer(steps []step, isClass bool) {
	var out writer
	if isClass {
		out.begin("[null")
		for index := 1; index < len(steps); index++ {
			steps[index].write(&out)
		}
		out.end()
	} else {
		steps[0].write(&out)
	}
	send([]byte("ok "))
	send(out.text)
	reply("")
}

func findMethod(object reflect.Type, name string) reflect.Value {
	for index := 0; index < object.NumMethod(); index++ {
		if method := object.Method(index); strings.EqualFold(method.Name, name) {
			return method.Func
		}
	}
	reply(fmt.Sprintf("missing the method `%s%s` is not defined", strings.ToUpper(name[:1]), name[1:]))
	return reflect.Value{}
}
