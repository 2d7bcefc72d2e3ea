package io.nightjar.stages.profile;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.plan.PlanNode;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the winning tasks of a stage did. It is for people: it differs between attempts, so nothing
 * is planned or named from it.
 *
 * @param plans by the plan's position among the stage's maps, or {@link #REDUCE}
 */
public record Profile(Map<Integer, Tasks> plans) implements Serializable {
  public static final int REDUCE = -1;
  public static final Profile EMPTY = new Profile(Map.of());

  /**
   * The tasks that ran one plan.
   *
   * @param inputRows one for each task
   * @param nanos their time, added up
   * @param operators each before its inputs, and those in their order
   */
  public record Tasks(List<Long> inputRows, long nanos, List<OperatorCounts> operators)
      implements Serializable {}

  public Tasks tasks(int plan) {
    return requireNonNull(plans.get(plan));
  }

  public static Profile sum(List<Profile> profiles) {
    Map<Integer, List<Tasks>> parts = new TreeMap<>();
    for (Profile profile : profiles) {
      profile.plans.forEach(
          (plan, tasks) -> parts.computeIfAbsent(plan, absent -> new ArrayList<>()).add(tasks));
    }
    Map<Integer, Tasks> sums = new TreeMap<>();
    parts.forEach((plan, tasks) -> sums.put(plan, sumTasks(tasks)));
    return new Profile(sums);
  }

  private static Tasks sumTasks(List<Tasks> parts) {
    List<Long> inputRows = new ArrayList<>();
    List<OperatorCounts> operators = new ArrayList<>();
    long nanos = 0;
    for (Tasks part : parts) {
      inputRows.addAll(part.inputRows);
      nanos += part.nanos;
      for (int number = 0; number < part.operators.size(); number++) {
        OperatorCounts counts = part.operators.get(number);
        if (number < operators.size()) {
          operators.set(number, operators.get(number).plus(counts));
        } else {
          operators.add(counts);
        }
      }
    }
    return new Tasks(inputRows, nanos, operators);
  }

  /** The nodes of a plan, in the order of {@link Tasks#operators}. */
  static List<PlanNode> nodes(PlanNode plan) {
    List<PlanNode> nodes = new ArrayList<>();
    collect(plan, nodes);
    return nodes;
  }

  private static void collect(PlanNode node, List<PlanNode> nodes) {
    nodes.add(node);
    for (PlanNode input : node.inputs()) {
      collect(input, nodes);
    }
  }

  public void write(DataOutput output) throws IOException {
    output.writeInt(plans.size());
    for (Map.Entry<Integer, Tasks> plan : plans.entrySet()) {
      Tasks tasks = plan.getValue();
      output.writeInt(plan.getKey());
      output.writeInt(tasks.inputRows.size());
      for (long rows : tasks.inputRows) {
        output.writeLong(rows);
      }
      output.writeInt(tasks.operators.size());
      for (OperatorCounts counts : tasks.operators) {
        output.writeLong(counts.rows());
        output.writeLong(counts.nanos());
        output.writeLong(counts.malformedRows());
        output.writeBoolean(counts.repeated());
        output.writeBoolean(counts.keyFiltered());
      }
      output.writeLong(tasks.nanos);
    }
  }

  public static Profile read(DataInput input) throws IOException {
    Map<Integer, Tasks> plans = new TreeMap<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      plans.put(input.readInt(), readTasks(input));
    }
    return new Profile(plans);
  }

  private static Tasks readTasks(DataInput input) throws IOException {
    List<Long> inputRows = new ArrayList<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      inputRows.add(input.readLong());
    }
    List<OperatorCounts> operators = new ArrayList<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      operators.add(
          new OperatorCounts(
              input.readLong(),
              input.readLong(),
              input.readLong(),
              input.readBoolean(),
              input.readBoolean()));
    }
    return new Tasks(inputRows, input.readLong(), operators);
  }
}
