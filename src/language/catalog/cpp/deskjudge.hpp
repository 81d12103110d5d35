// The standard library, and what the generated driver calls. It is precompiled once.
#ifndef DESKJUDGE_HPP
#define DESKJUDGE_HPP

// Not all of bits/stdc++.h: its rarely used headers leave templates that every build would have to
// instantiate, which doubles its time. The adapter adds them for a file that names them.
#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <compare>
#include <complex>
#include <concepts>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <ratio>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

extern "C" {
#include "runtime.h"
}

#ifdef _LIBCPP_VERSION
// Contest code uses these two of GCC's library. libc++ has no `__lg`, and its `__gcd` refuses signed types.
namespace std {
template <class T> constexpr T deskjudge_gcd(T a, T b) { return b == 0 ? a : deskjudge_gcd<T>(b, a % b); }
template <class T> constexpr T __lg(T number) { return 63 - __builtin_clzll(number); }
}  // namespace std
#define __gcd deskjudge_gcd
#endif

#define DESKJUDGE_NEW(TYPE) new TYPE()

namespace deskjudge {

// Stops the clock between a call and the destruction of its parameters, which the driver built.
template <class Result> const Result &after(const Result &result, void (*stop)()) {
    stop();
    return result;
}

template <class Node, class = void> constexpr bool is_tree = false;
template <class Node> constexpr bool is_tree<Node, std::void_t<decltype(&Node::left)>> = true;

template <class Node> void **link(void *pointer, int side) {
    Node *node = static_cast<Node *>(pointer);
    if constexpr (is_tree<Node>) return reinterpret_cast<void **>(side ? &node->right : &node->left);
    else return reinterpret_cast<void **>(&node->next);
}

// A candidate's own node type may have any one of LeetCode's constructors, or none.
template <class Node> void *make(int value) {
    Node *node;
    if constexpr (std::is_default_constructible_v<Node>) node = new Node();
    else if constexpr (std::is_constructible_v<Node, int>) node = new Node(value);
    else if constexpr (is_tree<Node>) node = new Node(value, nullptr, nullptr);
    else node = new Node(value, nullptr);
    node->val = value;
    if constexpr (is_tree<Node>) node->left = node->right = nullptr;
    else node->next = nullptr;
    return node;
}

template <class Node> long long value(void *node) { return static_cast<Node *>(node)->val; }

template <class Node> constexpr deskjudge_nodes nodes = {make<Node>, value<Node>, link<Node>};

inline void read(int &number) { number = static_cast<int>(deskjudge_read_integer()); }
inline void read(long long &number) { number = deskjudge_read_integer(); }
inline void read(double &number) { number = deskjudge_read_double(); }
inline void read(bool &truth) { truth = deskjudge_read_bool(); }
inline void read(char &character) { character = deskjudge_read_char(); }

inline void read(std::string &text) {
    size_t length;
    char *bytes = deskjudge_read_string(&length);
    text.assign(bytes, length);
    std::free(bytes);
}

template <class Node> void read(Node *&node) {
    node = static_cast<Node *>((is_tree<Node> ? deskjudge_read_tree : deskjudge_read_list)(&nodes<Node>));
}

template <class T> void read(std::vector<T> &items) {
    items = std::vector<T>(deskjudge_read_array());
    for (size_t index = 0; index < items.size(); index++) {
        if constexpr (std::is_same_v<T, bool>) items[index] = deskjudge_read_bool();
        else deskjudge::read(items[index]);
    }
}

// Writes `result` as the problem's type `T`, which it need only resemble.
template <class T, class Result> void write(const Result &result) {
    if constexpr (std::is_same_v<T, bool>) {
        deskjudge_write_bool(static_cast<bool>(result));
    } else if constexpr (std::is_same_v<T, char>) {
        deskjudge_write_char(result);
    } else if constexpr (std::is_integral_v<T>) {
        deskjudge_write_integer(static_cast<T>(result));
    } else if constexpr (std::is_same_v<T, double>) {
        deskjudge_write_double(result);
    } else if constexpr (std::is_same_v<T, std::string>) {
        std::string_view text = result;
        deskjudge_write_string(text.data(), text.size());
    } else if constexpr (std::is_pointer_v<T>) {
        using Node = std::remove_pointer_t<T>;
        const Node *node = result;
        (is_tree<Node> ? deskjudge_write_tree : deskjudge_write_list)(&nodes<Node>, const_cast<Node *>(node));
    } else {
        deskjudge_write_open();
        for (const auto &item : result) deskjudge::write<typename T::value_type>(item);
        deskjudge_write_close();
    }
}

}  // namespace deskjudge

#endif
