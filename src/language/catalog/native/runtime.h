/* What the generated drivers of C and C++ call. Every name has a prefix, because it shares a
 * translation unit with the candidate's. */
#ifndef DESKJUDGE_RUNTIME_H
#define DESKJUDGE_RUNTIME_H
#include <stddef.h>

/* How to make and follow the nodes of a tree (two links) or a list (one), however they are defined. */
struct deskjudge_nodes {
    void *(*make)(int value);
    long long (*value)(void *node);
    void **(*link)(void *node, int side);
};

/* The generated part: reads the arguments, calls the submission and writes the result. It is not
 * optimised, so that the candidate's code is not merged into it and keeps its own lines in a crash. */
__attribute__((optimize("O0"))) void deskjudge_run(void);

/* Enters an array and returns its length. Nothing is needed to leave it. */
int deskjudge_read_array(void);
long long deskjudge_read_integer(void);
double deskjudge_read_double(void);
int deskjudge_read_bool(void);
char deskjudge_read_char(void);
/* Allocated with malloc. `length` may be null. */
char *deskjudge_read_string(size_t *length);
void *deskjudge_read_tree(const struct deskjudge_nodes *nodes);
void *deskjudge_read_list(const struct deskjudge_nodes *nodes);

/* One call of a design class's method. */
struct deskjudge_call {
    int method;
    void *arguments;
};

/* Reads which of `methods`, a list that ends with null, are called. The constructor's arguments come
 * next, and then an array of arguments for each call. */
struct deskjudge_call *deskjudge_read_calls(const char *const *methods, int *count);

/* As `calloc`, but it never returns null. */
void *deskjudge_allocate(size_t count, size_t size);

/* The candidate is charged for what lies between `begin` and `end`, apart from pauses. */
void deskjudge_begin(void);
void deskjudge_pause(void);
void deskjudge_resume(void);
void deskjudge_end(void);
/* Leaves the clock running, where stopping it would cost more than writing the result. */
static inline void deskjudge_carry_on(void) {}

void deskjudge_write_open(void);
void deskjudge_write_close(void);
void deskjudge_write_null(void);
void deskjudge_write_integer(long long number);
void deskjudge_write_double(double number);
void deskjudge_write_bool(int truth);
void deskjudge_write_char(char character);
void deskjudge_write_string(const char *text, size_t length);
void deskjudge_write_tree(const struct deskjudge_nodes *nodes, void *root);
void deskjudge_write_list(const struct deskjudge_nodes *nodes, void *head);

/* Ends the process with the reply that the result cannot be written. */
void deskjudge_invalid(const char *why);

#endif
