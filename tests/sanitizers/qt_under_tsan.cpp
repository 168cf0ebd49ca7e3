// What a Qt Test needs under the thread sanitizer, which cannot see into Qt.

#include <linux/sched.h>

extern "C" {

/// Makes the linker take this file.
extern const int warpsmithQtUnderTsan = 0;

/// Qt Test joins its watchdog thread by means that the sanitizer does not know.
const char* __tsan_default_suppressions() {
    return "race:QWaitCondition::~QWaitCondition\n"
           "called_from_lib:libQt6Test.so.6\n";
}

int __interceptor_clone(int (*start)(void*), void* stack, int flags, void* argument, int* parentId,
                        void* storage, int* childId);

/// QProcess lends a child its memory until the child's exec, which the sanitizer does not survive.
/// A copy does as well.
int warpsmithClone(int (*start)(void*), void* stack, int flags, void* argument, int* parentId,
                   void* storage, int* childId) asm("clone");
int warpsmithClone(int (*start)(void*), void* stack, int flags, void* argument, int* parentId,
                   void* storage, int* childId) {
    flags &= (flags & CLONE_VFORK) != 0 ? ~(CLONE_VFORK | CLONE_VM) : ~0;
    return __interceptor_clone(start, stack, flags, argument, parentId, storage, childId);
}
}
