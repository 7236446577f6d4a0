/* A stand-in for Visual Studio's tchar.h, with plain characters. */
#ifndef STAND_IN_TCHAR_H
#define STAND_IN_TCHAR_H
typedef char TCHAR;
typedef char _TCHAR;
#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tscanf scanf
#define _ttoi atoi
#define _tstoi atoi
#endif
