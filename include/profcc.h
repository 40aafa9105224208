/* What a program can ask of profcc. The manual is labels.md.
 *
 * profcc finds this header with no option. Under any other compiler the calls
 * do nothing and need no library, so a project may keep a copy of it. */

#ifndef PROFCC_H
#define PROFCC_H

/* Only profcc finds profcc-runtime.h, and only profcc links what it declares.
 */
#if defined(__has_include)
#if __has_include(<profcc-runtime.h>)
#include <profcc-runtime.h>
#endif
#endif

/* Gives what the process counts from now on a label, such as the name of a
 * test. The text is copied. A null or empty one goes back to LLVMPROF_LABEL. */
#ifdef PROFCC_HAS_RUNTIME
#define profcc_set_label(Label) __profcc_set_label(Label)
#else
#define profcc_set_label(Label) ((void)(Label))
#endif

#endif
