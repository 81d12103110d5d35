// Package deskjudge is the driver protocol for Go, built once. It finds types by reflection.
package deskjudge

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"
	"strings"
)

// A call is a line of the manifest.
type call struct {
	name, result string
	params       []string
}

func reply(line string) {
	if _, err := os.NewFile(3, "replies").WriteString(line + "\n"); err != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

// Serve answers the one request with entry, which is the function or the class's constructor.
func Serve(manifest string, entry any) {
	if kib, err := strconv.Atoi(os.Getenv("DESKJUDGE_STACK_KIB")); err == nil {
		debug.SetMaxStack(kib << 10)
	}
	lines := strings.Split(manifest, "\n")
	var calls []call
	for _, line := range lines[1:] {
		words := strings.Fields(line)
		calls = append(calls, call{words[0], words[1], words[2:]})
	}
	request, _ := bufio.NewReaderSize(os.NewFile(4, "requests"), 1<<16).ReadString('\n')
	in, out := &reader{rest: request}, &writer{}
	if lines[0] == "class" {
		driveClass(calls, reflect.ValueOf(entry), in, out)
	} else {
		calls[0].answer(reflect.ValueOf(entry), in, out)
	}
	reply("ok " + string(out.text))
}

func (c call) invoke(function reflect.Value, in *reader) (arguments, results []reflect.Value) {
	if function.Type().NumIn() != len(c.params) {
		c.mismatch()
	}
	in.eat("[")
	for index, kind := range c.params {
		if !fits(kind, function.Type().In(index)) {
			c.mismatch()
		}
		arguments = append(arguments, reflect.New(function.Type().In(index)).Elem())
		in.read(kind, arguments[index])
	}
	in.eat("]")
	return arguments, function.Call(arguments)
}

func (c call) mismatch() {
	result := c.result
	if result[0] == '#' {
		result = "void"
	}
	reply(fmt.Sprintf("missing `%s` is not defined as (%s) %s", c.name, strings.Join(c.params, ", "), result))
}

func (c call) answer(function reflect.Value, in *reader, out *writer) {
	returns := c.result != "void" && c.result[0] != '#'
	if returns && (function.Type().NumOut() != 1 || !fits(c.result, function.Type().Out(0))) {
		c.mismatch()
	}
	arguments, results := c.invoke(function, in)
	if returns {
		out.write(c.result, results[0])
	} else if index, err := strconv.Atoi(c.result[1:]); err == nil {
		out.write(c.params[index], arguments[index])
	} else {
		out.begin("null")
	}
}

func driveClass(calls []call, constructor reflect.Value, in *reader, out *writer) {
	var names []string
	in.eat("[")
	in.read("string[]", reflect.ValueOf(&names).Elem())
	in.eat("[")
	_, made := calls[0].invoke(constructor, in)
	object := made[0]
	if object.Kind() != reflect.Pointer {
		object = reflect.New(object.Type())
		object.Elem().Set(made[0])
	}
	declared, methods := map[string]call{}, map[string]reflect.Value{}
	for _, method := range calls[1:] {
		declared[method.name], methods[method.name] = method, findMethod(object, method.name)
	}
	out.begin("[null")
	for _, name := range names[1:] {
		declared[name].answer(methods[name], in, out)
	}
	out.end()
}

func findMethod(object reflect.Value, name string) reflect.Value {
	for index := 0; index < object.NumMethod(); index++ {
		if strings.EqualFold(object.Type().Method(index).Name, name) {
			return object.Method(index)
		}
	}
	reply(fmt.Sprintf("missing the method `%s%s` is not defined", strings.ToUpper(name[:1]), name[1:]))
	return object
}
