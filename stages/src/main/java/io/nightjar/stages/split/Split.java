package io.nightjar.stages.split;

import java.io.Serializable;
import java.util.List;

/**
 * The work of one map task.
 *
 * @param map the position in {@link Stage#maps} of the plan that it runs
 * @param pieces its share of that plan's divided source, if there is one
 * @param firstPath the file that the first piece is of, or empty
 * @param bytes roughly how much it reads
 */
public record Split(int map, List<Piece> pieces, String firstPath, long bytes)
    implements Serializable {}
