package io.nightjar.runtime.function.kernel;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch of arguments for a vector method, which deals with their NULLs itself. */
public final class Arguments {
  private final CallSite site;
  private final Batch batch;
  private final @Nullable Vector[] vectors;
  private final @Nullable LambdaBody[] lambdas;

  /** Each argument is either in the vectors or in the lambdas. */
  public Arguments(
      CallSite site, Batch batch, @Nullable Vector[] vectors, @Nullable LambdaBody[] lambdas) {
    this.site = site;
    this.batch = batch;
    this.vectors = vectors;
    this.lambdas = lambdas;
  }

  /** A compiled lambda. */
  public interface LambdaBody {
    /** Evaluates the body for each of the outer rows, with the parameters' values beside them. */
    Vector evaluate(Batch outer, Vector[] parameters);
  }

  public CallSite site() {
    return site;
  }

  /** The number of rows. */
  public int size() {
    return batch.size();
  }

  /** The number of arguments. */
  public int count() {
    return vectors.length;
  }

  public Vector vector(int index) {
    return requireNonNull(vectors[index]);
  }

  public List<Vector> vectors() {
    return List.of(vectors);
  }

  public ArrayVector array(int index) {
    return (ArrayVector) vector(index);
  }

  public long[] longs(int index) {
    return ((LongVector) vector(index)).values();
  }

  /** The rows in which any argument is NULL. */
  public boolean @Nullable [] nulls() {
    boolean[] nulls = null;
    for (Vector vector : vectors) {
      nulls = vector == null ? nulls : Nulls.either(nulls, vector.nulls(), size());
    }
    return nulls;
  }

  /** Applies a lambda to parameter values, each of which belongs to one of this batch's rows. */
  public Vector apply(int index, int[] rows, Vector... parameters) {
    return requireNonNull(lambdas[index])
        .evaluate(batch.take(rows, parameters[0].size()), parameters);
  }

  /** Returns if a row without an answer is to be NULL, and fails otherwise. */
  public void reject(String reason, int row) {
    site.reject(new BadValue(reason), argument -> vector(argument).get(row));
  }
}
