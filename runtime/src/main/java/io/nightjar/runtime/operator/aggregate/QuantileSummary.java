package io.nightjar.runtime.operator.aggregate;

import java.util.Arrays;

/**
 * Greenwald and Khanna's summary of a stream of doubles: some of its values in order, each with
 * bounds on its rank. It is immutable. Below half of {@code 1 / error} values it keeps them all.
 */
final class QuantileSummary {
  /**
   * A sample is a value's bits, its least rank less the previous sample's, and its rank's doubt.
   */
  static final int WIDTH = 3;

  static final QuantileSummary EMPTY = new QuantileSummary(new long[0]);

  private static final int GAP = 1;
  private static final int DOUBT = 2;

  private final long[] samples;
  private final long count;

  QuantileSummary(long[] samples) {
    this.samples = samples;
    long total = 0;
    for (int at = 0; at < samples.length; at += WIDTH) {
      total += samples[at + GAP];
    }
    count = total;
  }

  long[] samples() {
    return samples;
  }

  long count() {
    return count;
  }

  /** Whether every value is still there. */
  boolean isComplete() {
    return count * WIDTH == samples.length;
  }

  double value(int sample) {
    return valueAt(WIDTH * sample);
  }

  /** With more values, which must be sorted. */
  QuantileSummary plus(double[] sorted, double error) {
    long[] merged = new long[samples.length + WIDTH * sorted.length];
    int from = 0;
    int to = 0;
    for (int i = 0; i < sorted.length; i++, to += WIDTH) {
      for (;
          from < samples.length && Double.compare(valueAt(from), sorted[i]) <= 0;
          from += WIDTH, to += WIDTH) {
        System.arraycopy(samples, from, merged, to, WIDTH);
      }
      boolean extreme = to == 0 || (from == samples.length && i == sorted.length - 1);
      merged[to] = Double.doubleToLongBits(sorted[i]);
      merged[to + GAP] = 1;
      merged[to + DOUBT] = extreme ? 0 : (long) (2 * error * (double) (count + i + 1));
    }
    System.arraycopy(samples, from, merged, to, samples.length - from);
    return new QuantileSummary(merged);
  }

  /** The summary of both streams. A sample inside the other's range inherits the other's doubt. */
  QuantileSummary merge(QuantileSummary other, double error) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    long[] merged = new long[samples.length + other.samples.length];
    int left = 0;
    int right = 0;
    while (left < samples.length && right < other.samples.length) {
      int to = left + right;
      if (Double.compare(valueAt(left), other.valueAt(right)) < 0) {
        System.arraycopy(samples, left, merged, to, WIDTH);
        merged[to + DOUBT] += right > 0 ? (long) (2 * error * (double) other.count) : 0;
        left += WIDTH;
      } else {
        System.arraycopy(other.samples, right, merged, to, WIDTH);
        merged[to + DOUBT] += left > 0 ? (long) (2 * error * (double) count) : 0;
        right += WIDTH;
      }
    }
    System.arraycopy(samples, left, merged, left + right, samples.length - left);
    System.arraycopy(other.samples, right, merged, left + right, other.samples.length - right);
    return new QuantileSummary(merged).compressed(error);
  }

  /** Without the samples that the error allows to be folded into their successors. */
  QuantileSummary compressed(double error) {
    if (samples.length <= 2 * WIDTH) {
      return this;
    }
    double allowed = 2 * error * (double) count;
    long[] kept = samples.clone();
    int head = kept.length - WIDTH;
    for (int at = head - WIDTH; at >= 0; at -= WIDTH) {
      if (at > 0 && (double) (kept[at + GAP] + kept[head + GAP] + kept[head + DOUBT]) < allowed) {
        kept[head + GAP] += kept[at + GAP];
      } else {
        head -= WIDTH;
        System.arraycopy(kept, at, kept, head, WIDTH);
      }
    }
    return new QuantileSummary(Arrays.copyOfRange(kept, head, kept.length));
  }

  /** A value whose rank is within the error of the fraction's. The summary must not be empty. */
  double percentile(double fraction, double error) {
    int last = samples.length - WIDTH;
    if (fraction <= error || fraction >= 1 - error) {
      return valueAt(fraction <= error ? 0 : last);
    }
    long tolerance = 0;
    for (int at = 0; at <= last; at += WIDTH) {
      tolerance = Math.max(tolerance, (samples[at + GAP] + samples[at + DOUBT]) / 2);
    }
    long rank = (long) Math.ceil(fraction * (double) count);
    long leastRank = 0;
    for (int at = 0; at < last; at += WIDTH) {
      leastRank += samples[at + GAP];
      if (leastRank + samples[at + DOUBT] - tolerance <= rank && rank <= leastRank + tolerance) {
        return valueAt(at);
      }
    }
    return valueAt(last);
  }

  private double valueAt(int at) {
    return Double.longBitsToDouble(samples[at]);
  }
}
