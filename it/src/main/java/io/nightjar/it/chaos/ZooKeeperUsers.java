package io.nightjar.it.chaos;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the processes that use a state directory's ZooKeeper, by the locks that Linux lists. */
final class ZooKeeperUsers {
  private static final int PID = 4;
  private static final int FILE = 5;
  private static final int OFFSET = 6;

  private ZooKeeperUsers() {}

  /** The host locks the first byte of a file, and each session another. */
  static boolean hostsOthers(Path state, long pid) throws IOException {
    String inode = ":" + Files.getAttribute(state.resolve("zookeeper/locks"), "unix:ino");
    boolean hosts = false;
    boolean others = false;
    for (String line : Files.readAllLines(Path.of("/proc/locks"))) {
      String[] fields = line.split(" +", -1);
      if (fields[FILE].endsWith(inode)) {
        boolean own = fields[PID].equals(Long.toString(pid));
        hosts |= own && fields[OFFSET].equals("0");
        others |= !own;
      }
    }
    return hosts && others;
  }
}
