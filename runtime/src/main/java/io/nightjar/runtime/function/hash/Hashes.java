package io.nightjar.runtime.function.hash;

import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.vector.Bytes;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Hashes and checksums. */
public final class Hashes {
  private Hashes() {}

  @Define(value = "hash(any?, any?...): int", doc = "Spark's 32-bit Murmur3 hash of the arguments.")
  static long murmur3(CallSite site, @Nullable Object... values) {
    return SparkHash.MURMUR3.ofArguments(site, values);
  }

  @Define(
      value = "xxhash64(any?, any?...): bigint",
      doc = "Spark's 64-bit xxHash of the arguments.")
  static long xxHash(CallSite site, @Nullable Object... values) {
    return SparkHash.XXHASH64.ofArguments(site, values);
  }

  @Define(value = "crc32(binary): bigint", doc = "The CRC-32 checksum.")
  static long crc32(Bytes value) {
    CRC32 checksum = new CRC32();
    checksum.update(value.data(), value.start(), value.length());
    return checksum.getValue();
  }

  @Define(value = "md5(binary): string", doc = "The MD5 digest in hexadecimal.")
  static String md5(CallSite site, Bytes value) {
    return digest(site.state(MessageDigest.class, unused -> DigestUtils.getMd5Digest()), value);
  }

  @Define(value = "sha1|sha(binary): string", doc = "The SHA-1 digest in hexadecimal.")
  static String sha1(CallSite site, Bytes value) {
    return digest(site.state(MessageDigest.class, unused -> DigestUtils.getSha1Digest()), value);
  }

  @Define(
      value = "sha2(binary, int): string",
      doc =
          "The SHA-2 digest of 224, 256, 384 or 512 bits in hexadecimal; NULL for another length.")
  static @Nullable String sha2(Bytes value, int bits) {
    return switch (bits) {
      case 0, 256 -> digest(DigestUtils.getSha256Digest(), value);
      case 224, 384, 512 -> digest(DigestUtils.getDigest("SHA-" + bits), value);
      default -> null;
    };
  }

  private static String digest(MessageDigest digest, Bytes value) {
    digest.update(value.data(), value.start(), value.length());
    return HexFormat.of().formatHex(digest.digest());
  }
}
