int first(int), second(int), third(int);

int main() { return first(10) + second(20) + third(30) != 3 * 28 + 36 * 7; }
