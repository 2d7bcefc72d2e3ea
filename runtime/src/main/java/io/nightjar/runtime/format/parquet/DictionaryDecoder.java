package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;

/** Looks codes up in a dictionary whose entries already have the declared type. */
final class DictionaryDecoder implements ValueDecoder {
  private final Vector dictionary;
  private final HybridDecoder codes;
  private int[] scratch = {};

  DictionaryDecoder(Vector dictionary, PageBytes page) {
    this.dictionary = dictionary;
    // A page of nothing but NULLs may lack even the width.
    this.codes = new HybridDecoder(page, page.position < page.end ? page.readByte() : 0);
  }

  @Override
  public Vector read(int count) {
    // Vectors of bytes keep their codes.
    if (dictionary instanceof BytesVector || scratch.length < count) {
      scratch = new int[count];
    }
    codes.read(scratch, 0, count);
    return lookUp(scratch, count);
  }

  @Override
  public Vector gather(int count, int[] positions, int picks) {
    return lookUp(codes.gather(count, positions, picks), picks);
  }

  @Override
  public void skip(int count) {
    codes.skip(count);
  }

  private Vector lookUp(int[] entries, int count) {
    return dictionary instanceof BytesVector bytes
        ? BytesVector.coded(count, null, bytes, entries)
        : dictionary.take(entries, count);
  }
}
