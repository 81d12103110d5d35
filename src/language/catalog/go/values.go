// Between LeetCode notation and Go's values. Nothing here recurses over a tree or a list.

package deskjudge

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// fits reports whether a Go type can stand for the problem's type kind.
func fits(kind string, given reflect.Type) bool {
	zero := reflect.Zero(given)
	switch kind {
	case "int", "long":
		return zero.CanInt() || zero.CanUint()
	case "char":
		return zero.CanInt() || zero.CanUint() || given.Kind() == reflect.String
	case "double":
		return zero.CanFloat()
	case "bool":
		return given.Kind() == reflect.Bool
	case "string":
		return given.Kind() == reflect.String
	case "TreeNode":
		return hasFields(given, "Val", "Left", "Right")
	case "ListNode":
		return hasFields(given, "Val", "Next")
	}
	return given.Kind() == reflect.Slice && fits(kind[:len(kind)-2], given.Elem())
}

func hasFields(given reflect.Type, names ...string) bool {
	for _, name := range names {
		if given.Kind() != reflect.Pointer || given.Elem().Kind() != reflect.Struct || field(given, name) < 0 {
			return false
		}
	}
	return true
}

// field is the index of a node's field, in upper or lower case.
func field(pointer reflect.Type, name string) int {
	for index := 0; index < pointer.Elem().NumField(); index++ {
		if strings.EqualFold(pointer.Elem().Field(index).Name, name) {
			return index
		}
	}
	return -1
}

// slot is a node's field, which can be set even if it is not exported.
func slot(node reflect.Value, index int) reflect.Value {
	place := node.Elem().Field(index)
	if place.CanSet() {
		return place
	}
	return reflect.NewAt(place.Type(), place.Addr().UnsafePointer()).Elem()
}

type reader struct{ rest string }

func (in *reader) eat(token string) (found bool) {
	in.rest, found = strings.CutPrefix(strings.TrimPrefix(in.rest, ","), token)
	return found
}

func (in *reader) word() string {
	in.eat("")
	length := 0
	for in.rest[length] != ',' && in.rest[length] != ']' {
		length++
	}
	word := in.rest[:length]
	in.rest = in.rest[len(word):]
	return word
}

func (in *reader) text() string {
	in.eat("")
	quoted, _ := strconv.QuotedPrefix(in.rest)
	in.rest = in.rest[len(quoted):]
	text, _ := strconv.Unquote(quoted)
	return text
}

// count is the number of elements in the array that was just opened.
func (in *reader) count() int {
	if in.rest[0] == ']' {
		return 0
	}
	count, depth, isQuoted := 1, 0, false
	for index := 0; depth >= 0; index++ {
		switch next := in.rest[index]; {
		case next == '\\':
			index++
		case next == '"':
			isQuoted = !isQuoted
		case isQuoted:
		case next == '[':
			depth++
		case next == ']':
			depth--
		case next == ',' && depth == 0:
			count++
		}
	}
	return count
}

func setInteger(target reflect.Value, number int64) {
	if target.CanInt() {
		target.SetInt(number)
	} else {
		target.SetUint(uint64(number))
	}
}

func (in *reader) read(kind string, target reflect.Value) {
	switch kind {
	case "int", "long":
		number, _ := strconv.ParseInt(in.word(), 10, 64)
		setInteger(target, number)
	case "double":
		number, _ := strconv.ParseFloat(in.word(), 64)
		target.SetFloat(number)
	case "bool":
		target.SetBool(in.word() == "true")
	case "char", "string":
		if text := in.text(); target.Kind() == reflect.String {
			target.SetString(text)
		} else {
			setInteger(target, int64([]rune(text)[0]))
		}
	case "TreeNode":
		in.nodes(target, field(target.Type(), "Left"), field(target.Type(), "Right"))
	case "ListNode":
		in.nodes(target, field(target.Type(), "Next"))
	default:
		in.eat("[")
		count := in.count()
		if count == 0 {
			target.Set(reflect.MakeSlice(target.Type(), 0, 0))
		}
		target.Grow(count)
		target.SetLen(count)
		for index := 0; !in.eat("]"); index++ {
			in.read(kind[:len(kind)-2], target.Index(index))
		}
		// Spare capacity would let two appends to an argument overwrite each other.
		target.SetCap(target.Len())
	}
}

// nodes reads a level order. A list is a tree whose nodes have one link.
func (in *reader) nodes(root reflect.Value, links ...int) {
	in.eat("[")
	label, order := field(root.Type(), "Val"), make([]reflect.Value, 0, in.count())
	for link := -1; !in.eat("]"); link++ {
		if in.eat("null") {
			continue
		}
		node := reflect.New(root.Type().Elem())
		in.read("int", slot(node, label))
		if link < 0 {
			root.Set(node)
		} else {
			slot(order[link/len(links)], links[link%len(links)]).Set(node)
		}
		order = append(order, node)
	}
}

type writer struct{ text []byte }

func (out *writer) begin(value string) {
	if len(out.text) > 0 && out.text[len(out.text)-1] != '[' {
		out.text = append(out.text, ',')
	}
	out.text = append(out.text, value...)
}

func (out *writer) end() { out.text = append(out.text, ']') }

func integer(value reflect.Value) int64 {
	if value.CanInt() {
		return value.Int()
	}
	return int64(value.Uint())
}

func (out *writer) write(kind string, value reflect.Value) {
	switch kind {
	case "int", "long":
		out.begin("")
		out.text = strconv.AppendInt(out.text, integer(value), 10)
	case "double":
		out.begin(strconv.FormatFloat(value.Float(), 'e', -1, 64))
	case "bool":
		out.begin(strconv.FormatBool(value.Bool()))
	case "char", "string":
		if value.Kind() == reflect.String {
			out.quote(value.String())
		} else {
			out.quote(string(rune(integer(value))))
		}
	case "TreeNode":
		out.nodes("tree", value, field(value.Type(), "Left"), field(value.Type(), "Right"))
	case "ListNode":
		out.nodes("list", value, field(value.Type(), "Next"))
	default:
		out.begin("[")
		for index := 0; index < value.Len(); index++ {
			out.write(kind[:len(kind)-2], value.Index(index))
		}
		out.end()
	}
}

func (out *writer) quote(text string) {
	out.begin(`"`)
	for _, unit := range []byte(text) {
		if unit < ' ' || unit == '"' || unit == '\\' {
			out.text = fmt.Appendf(out.text, `\u%04x`, unit)
		} else {
			out.text = append(out.text, unit)
		}
	}
	out.text = append(out.text, '"')
}

// A walk into a cycle repeats itself, so a node comes to equal the one half as deep on its path.
// A subtree that is merely shared never does.
func hasCycle(root reflect.Value, links []int) bool {
	type step struct {
		node  reflect.Value
		depth int
	}
	var path []uintptr
	for pending := []step{{root, 0}}; len(pending) > 0; {
		next := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; next.node.IsNil() {
			continue
		}
		if next.depth > 0 && path[next.depth/2] == next.node.Pointer() {
			return true
		}
		path = append(path[:next.depth], next.node.Pointer())
		for _, link := range links {
			pending = append(pending, step{next.node.Elem().Field(link), next.depth + 1})
		}
	}
	return false
}

func (out *writer) nodes(what string, root reflect.Value, links ...int) {
	if hasCycle(root, links) {
		reply("invalid the returned " + what + " has a cycle")
	}
	out.begin("[")
	label, lastNode := field(root.Type(), "Val"), len(out.text)
	for queue := []reflect.Value{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0].IsNil() {
			out.begin("null")
			continue
		}
		out.write("int", queue[0].Elem().Field(label))
		lastNode = len(out.text)
		for _, link := range links {
			queue = append(queue, queue[0].Elem().Field(link))
		}
	}
	out.text = out.text[:lastNode]
	out.end()
}
