/* What LeetCode includes for a C solution, and what the generated driver calls. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

#include "runtime.h"

/* Stands before the closing brace of a function that must return a value. */
#ifdef DESKJUDGE_CHECKED
void deskjudge_missing_return(void);
#define DESKJUDGE_MUST_RETURN deskjudge_missing_return();
#else
#define DESKJUDGE_MUST_RETURN
#endif

#define DESKJUDGE_NEW(TYPE) deskjudge_allocate(1, sizeof(TYPE))

extern struct deskjudge_nodes deskjudge_tree, deskjudge_list;

/* `kind` names the innermost type, `depth` counts the array levels around it, `value` points at the
 * variable, and `lengths` at one variable a level: an int, an int *, an int ** and so on. */
void deskjudge_read(char kind, int depth, void *value, void **lengths);
void deskjudge_write(char kind, int depth, void *value, void **lengths);

/* Defines `NAME_nodes`, for nodes of `TYPE` with these links. */
#define DESKJUDGE_NODES(NAME, TYPE, FIRST, SECOND)                                 \
    static void *NAME##_make(int value) {                                          \
        TYPE *node = calloc(1, sizeof *node);                                      \
        node->val = value;                                                         \
        return node;                                                               \
    }                                                                              \
    static long long NAME##_value(void *node) { return ((TYPE *)node)->val; }      \
    static void **NAME##_link(void *node, int side) {                              \
        return (void **)(side ? &((TYPE *)node)->SECOND : &((TYPE *)node)->FIRST); \
    }                                                                              \
    static const struct deskjudge_nodes NAME##_nodes = {NAME##_make, NAME##_value, NAME##_link};
