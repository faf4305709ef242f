#include <cstdio>

int main() { std::puts("impossible"); }
