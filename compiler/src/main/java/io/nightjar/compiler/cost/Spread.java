package io.nightjar.compiler.cost;

import com.google.common.base.Suppliers;
import io.nightjar.runtime.statistics.Distribution;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A column's distribution: as far as it is at hand, and as far as reading its files would tell. */
final class Spread {
  static final Spread UNKNOWN = new Spread(Distribution.UNKNOWN, () -> Distribution.UNKNOWN);

  private final Distribution atHand;
  private final Supplier<Distribution> onDemand;

  private Spread(Distribution atHand, Supplier<Distribution> onDemand) {
    this.atHand = atHand;
    this.onDemand = onDemand;
  }

  static Spread known(Distribution distribution) {
    return new Spread(distribution, () -> distribution);
  }

  static Spread sampled(Supplier<Distribution> sample) {
    return new Spread(Distribution.UNKNOWN, Suppliers.memoize(sample::get));
  }

  /** The spread of several relations' rows together, given how many each holds. */
  static Spread stacked(List<Spread> parts, double[] rows) {
    return new Spread(
        Distribution.merge(parts.stream().map(Spread::atHand).toList(), rows),
        Suppliers.memoize(
            () -> Distribution.merge(parts.stream().map(Spread::onDemand).toList(), rows)));
  }

  /** It never holds what was sampled, so no estimate depends on who has asked for that. */
  Distribution atHand() {
    return atHand;
  }

  Distribution onDemand() {
    return onDemand.get();
  }

  Spread map(UnaryOperator<Distribution> change) {
    return new Spread(change.apply(atHand), () -> change.apply(onDemand.get()));
  }
}
