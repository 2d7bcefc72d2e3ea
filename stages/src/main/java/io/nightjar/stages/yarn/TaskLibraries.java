package io.nightjar.stages.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.stages.manifest.Envelope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The jars that tasks load, kept on the cluster under names that hold a hash of their content. */
final class TaskLibraries {
  private static final int HASH_BYTES = 16;
  private static final FsPermission OWNER_ONLY = new FsPermission((short) 0700);

  private TaskLibraries() {}

  /** This module's jar and those that it needs beyond Hadoop, which the build lists. */
  static List<java.nio.file.Path> installed() throws IOException {
    java.nio.file.Path ownJar;
    try {
      ownJar =
          java.nio.file.Path.of(
              TaskLibraries.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    List<java.nio.file.Path> jars = new ArrayList<>(List.of(ownJar));
    try (InputStream list = TaskLibraries.class.getResourceAsStream("task-libraries")) {
      for (String name : new String(list.readAllBytes(), UTF_8).strip().split(":", -1)) {
        jars.add(ownJar.resolveSibling(name).normalize());
      }
    }
    return jars;
  }

  /** Uploads the jars that the directory lacks, and returns the path of each there. */
  static List<Path> upload(List<java.nio.file.Path> jars, FileSystem fileSystem, Path directory)
      throws IOException {
    fileSystem.mkdirs(directory, OWNER_ONLY);
    List<Path> uploaded = new ArrayList<>();
    for (java.nio.file.Path jar : jars) {
      Path target = new Path(directory, hash(jar) + "-" + jar.getFileName());
      if (!fileSystem.exists(target)) {
        Path partial = new Path(directory, "_upload-" + UUID.randomUUID());
        try (OutputStream output = fileSystem.create(partial)) {
          Files.copy(jar, output);
        }
        Envelope.promote(fileSystem, partial, target);
        // It is still there if another process uploaded the same jar first.
        fileSystem.delete(partial, false);
      }
      uploaded.add(fileSystem.makeQualified(target));
    }
    return uploaded;
  }

  private static String hash(java.nio.file.Path jar) throws IOException {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(jar));
      return HexFormat.of().formatHex(digest, 0, HASH_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
