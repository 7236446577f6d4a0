/* Takes the place of the library's system(), so that "pause" and "cls" do nothing. */
#ifdef __cplusplus
extern "C"
#endif
int system(const char *command) { return 0; }
