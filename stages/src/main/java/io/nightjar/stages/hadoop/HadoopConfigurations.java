package io.nightjar.stages.hadoop;

import io.nightjar.runtime.error.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes the process's Hadoop configuration, and tells Hadoop's security layer about it. */
public final class HadoopConfigurations {
  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final String OOZIE_CHILD_TAGS = "oozie.child.mapreduce.job.tags";

  private HadoopConfigurations() {}

  /** For the local file system and the local job runner. It reads no XML file. */
  public static Configuration embedded() {
    DefaultMetricsSystem.setInstance(new UnpublishedMetrics());
    Configuration configuration = minimal();
    try (ClassLoaderScope ignored = BareClassLoader.enter()) {
      UserGroupInformation.setConfiguration(configuration);
    }
    return configuration;
  }

  /** For the cluster that a directory such as {@code HADOOP_CONF_DIR} describes. */
  public static Configuration cluster(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new UserException(
          "HADOOP_CONF_DIR is " + directory + ", which is not a directory; correct or unset it");
    }
    DefaultMetricsSystem.setInstance(new UnpublishedMetrics());
    Configuration configuration = new Configuration();
    for (String name : SITE_FILES) {
      if (Files.exists(directory.resolve(name))) {
        configuration.addResource(hadoopPath(directory.resolve(name)));
      }
    }
    usePlainLocalFileSystem(configuration);
    inheritFromOozie(configuration, System.getenv());
    UserGroupInformation.setConfiguration(configuration);
    SecurityUtil.setConfiguration(configuration);
    return configuration;
  }

  /** The few settings without which Hadoop cannot use the local file system. */
  public static Configuration minimal() {
    Configuration configuration = new Configuration(false);
    usePlainLocalFileSystem(configuration);
    configuration.set("fs.AbstractFileSystem.file.impl", "org.apache.hadoop.fs.local.RawLocalFs");
    return configuration;
  }

  /** The qualified Hadoop path of a local file. */
  public static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path("file", null, file.toAbsolutePath().toString());
  }

  /** Gives our jobs the launcher's tokens, and the tags by which Oozie kills an action's jobs. */
  static void inheritFromOozie(Configuration configuration, Map<String, String> environment) {
    String tokens = environment.get(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null) {
      configuration.set(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, tokens);
    }
    String actionFile = environment.get("OOZIE_ACTION_CONF_XML");
    if (actionFile != null) {
      Configuration action = new Configuration(false);
      action.addResource(hadoopPath(Path.of(actionFile)));
      for (String tag : action.getTrimmedStrings(OOZIE_CHILD_TAGS)) {
        addJobTag(configuration, tag);
      }
    }
  }

  public static void addJobTag(Configuration configuration, String tag) {
    List<String> tags =
        new ArrayList<>(configuration.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
    tags.add(tag);
    configuration.set(MRJobConfig.JOB_TAGS, String.join(",", tags));
  }

  public static void usePlainLocalFileSystem(Configuration configuration) {
    configuration.set("fs.file.impl", PlainLocalFileSystem.class.getName());
  }
}
