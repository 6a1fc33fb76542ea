// The functions of C's and POSIX's libraries that projects supply for the platforms that lack them.

import { wordSet } from "../shared/words.ts";

export const OFTEN_SUPPLIED = wordSet(`
  access alloca arc4random arc4random_buf asprintf basename bcopy bzero chdir chmod clock_gettime close closedir daemon dirname
  dlclose dlerror dlopen dlsym dprintf dup dup2 execv execvp explicit_bzero fcntl fdatasync fdopen ffs fileno flock fnmatch fopen
  fork fseeko fstat fsync ftello ftruncate getcwd getdelim getentropy getenv getline getopt getopt_long getopt_long_only getpagesize
  getpid getprogname gettimeofday glob gmtime_r inet_aton inet_ntop inet_pton isatty isfinite isinf isnan kill localtime_r lseek
  lstat memmem memmove mempcpy memrchr mkdir mkdtemp mkostemp mkstemp mkstemps mmap munmap nanosleep open opendir pclose pipe poll
  popen posix_memalign pread putenv pwrite qsort_r read readdir readlink reallocarray realpath rename rmdir setenv setproctitle
  sleep snprintf socketpair stat stpcpy strcasecmp strcasestr strchrnul strdup strerror strerror_r strlcat strlcpy strncasecmp
  strndup strnlen strptime strsep strsignal strtod_l strtof strtof_l strtok_r strtoll strtoull symlink timegm umask unlink
  unsetenv usleep utime utimes vasprintf vsnprintf waitpid write
`);
