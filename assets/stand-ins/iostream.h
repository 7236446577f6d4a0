/* A stand-in for Turbo C++'s stream headers, which knew no namespace. */
#include <fstream>
#include <iomanip>
#include <iostream>
using namespace std;
