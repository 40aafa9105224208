struct pair {
  long hops, left;
};
struct pair in_scope(long left, long hops);
struct pair in_choice(long left, long hops);
struct pair in_loop(long left, long hops);
struct pair in_struct(long left, long hops);
void drain(long left);
void pass_on(long left);
