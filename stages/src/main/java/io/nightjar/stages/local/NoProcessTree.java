package io.nightjar.stages.local;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/** Stands in for Hadoop's measure of a task's process, which forks and reads all of /proc. */
public final class NoProcessTree extends ResourceCalculatorProcessTree {
  public NoProcessTree(String root) {
    super(root);
  }

  @Override
  public void updateProcessTree() {}

  @Override
  public String getProcessTreeDump() {
    return "";
  }

  @Override
  public boolean checkPidPgrpidForMatch() {
    return true;
  }
}
