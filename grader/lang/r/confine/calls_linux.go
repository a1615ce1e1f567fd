package confine

import (
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// harmless are the system calls that touch only the caller, or files that Landlock
// guards. There is none to start a process or thread, to send a signal, to open a
// socket, or to change a file's mode, owner, times or size by its name.
const harmless = `
	read write readv writev pread64 lseek close dup dup2 dup3 poll ppoll select pselect6
	stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
	mkdir mkdirat rmdir unlink unlinkat rename renameat umask
	brk mmap munmap mremap mprotect madvise futex
	rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
	clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
	getpid gettid getuid geteuid getgid getegid getrlimit uname sysinfo getrandom sched_getaffinity sched_yield
	arch_prctl set_tid_address set_robust_list rseq execve exit exit_group`

func when(name string, argument uint32, test seccomp.Operation, value uint64) seccomp.NameWithConditions {
	return seccomp.NameWithConditions{Name: name, Conditions: []seccomp.Condition{{Argument: argument, Operation: test, Value: value}}}
}

func restrictCalls() error {
	machine, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	isAbsent := func(name string) bool {
		_, known := machine.SyscallNames[name]
		return !known
	}
	allowed := seccomp.SyscallGroup{
		Action: seccomp.ActionAllow,
		Names:  slices.DeleteFunc(strings.Fields(harmless), isAbsent),
		NamesWithCondtions: []seccomp.NameWithConditions{
			// A file that is opened only to be read could otherwise be emptied.
			when("openat", 2, seccomp.BitsNotSet, unix.O_TRUNC),
			when("openat", 2, seccomp.BitsSet, unix.O_WRONLY),
			when("openat", 2, seccomp.BitsSet, unix.O_RDWR),
			// Its later commands can lock files and send signals.
			when("fcntl", 1, seccomp.LessOrEqual, unix.F_SETFL),
			when("prlimit64", 2, seccomp.Equal, 0),
		},
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{allowed}}
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy})
}
