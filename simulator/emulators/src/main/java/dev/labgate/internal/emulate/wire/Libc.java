package dev.labgate.internal.emulate.wire;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;

/** The Linux calls behind a pseudo-terminal. The constants hold on x86, ARM and RISC-V. */
interface Libc extends Library {
  Libc C = Native.load("c", Libc.class);

  /** O_RDWR, O_NOCTTY, O_NONBLOCK and O_CLOEXEC. */
  int OPEN_FLAGS = 0x2 | 0x100 | 0x800 | 0x80000;

  int EPOLL_CTL_ADD = 1;
  int EPOLLIN = 0x1;
  int EPOLLET = 1 << 31;
  int POLLHUP = 0x10;
  int ECHO = 0x8;
  int TCIFLUSH = 0;
  int TCSANOW = 0;
  int EBUSY = 16;

  int posix_openpt(int flags);

  int grantpt(int fd);

  int unlockpt(int fd);

  int ptsname_r(int fd, byte[] name, NativeLong size);

  int open(String path, int flags);

  int close(int fd);

  NativeLong read(int fd, byte[] buffer, NativeLong size);

  NativeLong write(int fd, byte[] buffer, NativeLong size);

  int poll(int[] pollfd, NativeLong count, int timeoutMs);

  int epoll_create1(int flags);

  int epoll_ctl(int epoll, int operation, int fd, int[] event);

  int epoll_wait(int epoll, int[] events, int count, int timeoutMs);

  int tcgetattr(int fd, int[] termios);

  int tcsetattr(int fd, int when, int[] termios);

  void cfmakeraw(int[] termios);

  int tcflush(int fd, int queue);

  String strerror(int errno);
}
