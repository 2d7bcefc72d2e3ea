package io.nightjar.stages.job;

import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.manifest.Manifest;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * One try at a stage.
 *
 * @param inputs the manifest of each of {@link Stage#inputStageIds}
 * @param directory a qualified path that no other attempt has used, where everything is written;
 *     for table files it lies on the target's file system
 * @param name what people see in the cluster's list of jobs
 */
public record StageAttempt(
    Stage stage, Map<String, Manifest> inputs, Path directory, String name) {}
