/* A stand-in for the header that Visual Studio puts into a new project. */
#include <stdio.h>
#include "stand-in-tchar.h"
