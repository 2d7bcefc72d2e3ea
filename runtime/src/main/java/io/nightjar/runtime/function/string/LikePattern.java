package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A LIKE pattern with {@code \} as its escape, matched on UTF-8 bytes without backtracking. */
final class LikePattern {
  // The stretches between percent signs. Each is its literal pieces, with one character between
  // two.
  private final Bytes[][] segments;

  LikePattern(String pattern) {
    List<Bytes[]> found = new ArrayList<>();
    List<Bytes> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (int at = 0; at <= pattern.length(); at++) {
      char character = at < pattern.length() ? pattern.charAt(at) : '%';
      if (character == '%' || character == '_') {
        pieces.add(Bytes.of(piece.toString()));
        piece.setLength(0);
      } else {
        piece.append(character == '\\' ? escaped(pattern, ++at, '\\') : character);
      }
      if (character == '%') {
        found.add(pieces.toArray(new Bytes[0]));
        pieces.clear();
      }
    }
    segments = found.toArray(new Bytes[0][]);
  }

  /** The character that follows an escape. */
  static char escaped(String pattern, int at, char escape) {
    if (at == pattern.length() || ("%_" + escape).indexOf(pattern.charAt(at)) < 0) {
      throw new UserException(
          "the LIKE pattern '%s' is invalid: the escape character %s must be followed by %%, _ or itself"
              .formatted(pattern, escape));
    }
    return pattern.charAt(at);
  }

  boolean matches(Bytes text) {
    byte[] data = text.data();
    int end = text.end();
    int at = matchAt(segments[0], data, text.start(), end);
    int last = segments.length - 1;
    if (last == 0) {
      return at == end;
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = search(segments[i], data, at, end);
    }
    return at >= 0 && endsWith(segments[last], data, at, end);
  }

  /** Where a segment that starts at an offset ends, or -1. */
  private static int matchAt(Bytes[] pieces, byte[] data, int from, int end) {
    int at = from;
    for (int i = 0; i < pieces.length; i++) {
      if (i > 0 && at == end) {
        return -1;
      }
      at = Utf8.advance(data, at, end, Math.min(i, 1));
      if (end - at < pieces[i].length() || !Utf8.isAt(data, at, pieces[i])) {
        return -1;
      }
      at += pieces[i].length();
    }
    return at;
  }

  /** Where the first occurrence of a segment ends, or -1. */
  private static int search(Bytes[] pieces, byte[] data, int from, int end) {
    int at = Utf8.find(data, from, end, pieces[0]);
    while (at >= 0) {
      int after = matchAt(pieces, data, at, end);
      if (after >= 0 || at == end) {
        return after;
      }
      at = Utf8.find(data, Utf8.advance(data, at, end, 1), end, pieces[0]);
    }
    return -1;
  }

  private static boolean endsWith(Bytes[] pieces, byte[] data, int from, int end) {
    int at = end - pieces[pieces.length - 1].length();
    for (int i = pieces.length - 2; i >= 0 && at >= from; i--) {
      at = Utf8.previous(data, from, at) - pieces[i].length();
    }
    return at >= from && matchAt(pieces, data, at, end) == end;
  }
}
