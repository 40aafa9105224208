int plain(int rounds), fancy(int rounds);

int main(void) { return plain(10) + fancy(20) != 25; }
