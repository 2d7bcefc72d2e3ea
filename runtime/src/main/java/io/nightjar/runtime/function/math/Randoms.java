package io.nightjar.runtime.function.math;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.TextOutput;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Bytes;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.commons.codec.digest.MurmurHash3;

/** Functions that differ from row to row. A task that runs again draws the same values. */
public final class Randoms {
  private static final int ROW_BITS = 33;

  private Randoms() {}

  /** Spark's generator, so that a seed gives the same values. */
  @SuppressWarnings("serial")
  private static final class XorShift extends Random {
    private static final int SEED_HASH = 0x3c074a61;
    private long bits;

    XorShift(CallSite site) {
      byte[] seed = ByteBuffer.allocate(Long.BYTES).putLong(seed(site) + site.taskIndex()).array();
      int low = MurmurHash3.hash32x86(seed, 0, seed.length, SEED_HASH);
      int high = MurmurHash3.hash32x86(seed, 0, seed.length, low);
      bits = (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    @Override
    protected int next(int count) {
      bits ^= bits << 21;
      bits ^= bits >>> 35;
      bits ^= bits << 4;
      return (int) (bits & ((1L << count) - 1));
    }
  }

  /** The seed is the last argument. */
  private static long seed(CallSite site) {
    List<Expr> arguments = site.call().arguments();
    return ((Literal) arguments.get(arguments.size() - 1)).value() instanceof Long seed ? seed : 0;
  }

  /** The seed at an argument's place, or else the statement's. */
  private static Expr seed(Invocation call, int index) {
    return index < call.count()
        ? call.constant(index)
        : Literal.ofBigint(call.session().randomSeed());
  }

  private static Random random(CallSite site) {
    return site.state(XorShift.class, XorShift::new);
  }

  @Define(
      value = {"rand|random()", "rand(bigint)", "randn()", "randn(bigint)"},
      doc =
          "A random number: uniform from 0 up to 1 for `rand`, standard normal for `randn`. A seed makes it repeatable.")
  static Expr numberRule(Invocation call) {
    return call.returning(DataType.DOUBLE, seed(call, 0));
  }

  @Define(value = "rand(bigint?)", internal = true)
  static double uniform(CallSite site) {
    return random(site).nextDouble();
  }

  @Define(value = "randn(bigint?)", internal = true)
  static double normal(CallSite site) {
    return random(site).nextGaussian();
  }

  @Define(
      value = {"uniform(numeric, numeric)", "uniform(numeric, numeric, bigint)"},
      doc = "A random number between two bounds, in their type.")
  static Expr between(Invocation call) {
    DataType type = Coercions.commonType(List.of(call.type(0), call.type(1))).orElseThrow();
    Expr least = call.cast(call.argument(0), DataType.DOUBLE);
    Expr range = call.call("-", call.cast(call.argument(1), DataType.DOUBLE), least);
    return call.cast(
        call.call("+", least, call.call("*", range, call.call("rand", seed(call, 2)))), type);
  }

  @Define(
      value = {"randstr(int)", "randstr(int, bigint)"},
      doc = "A random string of n letters and digits.")
  static Expr textRule(Invocation call) {
    return call.returning(DataType.STRING, call.argument(0), seed(call, 1));
  }

  @Define(value = "randstr(int, bigint?)", internal = true)
  static Bytes text(CallSite site, int length) {
    byte[] text = new byte[TextOutput.checkedLength(Math.max(0, length))];
    for (int at = 0; at < text.length; at++) {
      int drawn = random(site).nextInt();
      int choice = Math.abs(drawn % 62);
      text[at] =
          (byte) (choice < 10 ? '0' + choice : choice < 36 ? 'a' + choice - 10 : 'A' + choice - 36);
    }
    return Bytes.of(text);
  }

  @Define(
      value = {"uuid()", "uuid(bigint)"},
      doc = "A random version 4 UUID.")
  static Expr uuidRule(Invocation call) {
    return call.returning(DataType.STRING, seed(call, 0));
  }

  @Define(value = "uuid(bigint?)", internal = true)
  static String uuid(CallSite site) {
    Random random = random(site);
    return new UUID(
            (random.nextLong() & ~0xf000L) | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE)
        .toString();
  }

  @Define(
      value = {"shuffle(array<T>)", "shuffle(array<T>, bigint)"},
      doc = "The elements in a random order.")
  static Expr shuffleRule(Invocation call) {
    return call.returning(call.type(0), call.argument(0), seed(call, 1));
  }

  @Define(value = "shuffle(array<T>, bigint?)", internal = true)
  static List<?> shuffle(CallSite site, List<?> items) {
    Collections.shuffle(items, random(site));
    return items;
  }

  @Define(
      value = "monotonically_increasing_id(): bigint",
      doc = "A number that is unique in the result and grows within each task.")
  static long increasingId(CallSite site) {
    return ((long) site.taskIndex() << ROW_BITS)
        + site.state(long[].class, unused -> new long[1])[0]++;
  }

  @Define(
      value = "spark_partition_id(): int",
      doc = "The number of the task that computes the row.")
  static int taskIndex(CallSite site) {
    return site.taskIndex();
  }
}
