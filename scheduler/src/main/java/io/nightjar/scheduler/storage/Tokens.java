package io.nightjar.scheduler.storage;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random names that are never given twice. */
public final class Tokens {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int NAME_BYTES = 8;
  private static final int SECRET_BYTES = 24;

  private Tokens() {}

  public static String next() {
    return random(NAME_BYTES);
  }

  public static String secret() {
    return random(SECRET_BYTES);
  }

  public static long number() {
    return RANDOM.nextLong();
  }

  private static String random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
