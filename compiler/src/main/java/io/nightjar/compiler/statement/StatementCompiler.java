package io.nightjar.compiler.statement;

import io.nightjar.catalog.Catalog;
import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogOverlay;
import io.nightjar.catalog.FileListing;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.cost.Experience;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.stages.graph.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Turns the statements of a script into commands. It reads the catalog and files, and writes
 * nothing.
 */
public final class StatementCompiler {
  private final Catalog catalog;
  private final Configuration configuration;
  private final String warehouse;
  private final Resources resources;
  private final Experience experience;

  /** The warehouse is the qualified directory of the default database. */
  public StatementCompiler(
      Catalog catalog, Configuration configuration, String warehouse, Resources resources) {
    this(catalog, configuration, warehouse, resources, Experience.NONE);
  }

  private StatementCompiler(
      Catalog catalog,
      Configuration configuration,
      String warehouse,
      Resources resources,
      Experience experience) {
    this.catalog = catalog;
    this.configuration = configuration;
    this.warehouse = warehouse.replaceFirst("/+$", "");
    this.resources = resources;
    this.experience = experience;
  }

  /** The same compiler, with what earlier statements have learned. */
  public StatementCompiler knowing(Experience learned) {
    return new StatementCompiler(catalog, configuration, warehouse, resources, learned);
  }

  /**
   * Compiles a statement against what the ones before it have published.
   *
   * @param output where a query's rows go instead of being printed
   * @param inputs gets every listing that the command depends on, even if the statement is wrong
   * @throws UserException if the statement is wrong
   */
  public Command compile(
      ScriptStatement statement,
      Session session,
      @Nullable OutputDirectory output,
      FileListing inputs)
      throws IOException {
    return compile(statement, context(statement, catalog, session, inputs, new Unknowns()), output);
  }

  /**
   * Compiles each statement as if the ones before it had run, and gives every fault. A statement
   * that needs the files that an earlier one writes, or what a wrong one defines, is only parsed.
   */
  public List<String> check(Script script) throws IOException {
    CatalogOverlay overlay = new CatalogOverlay(catalog);
    FileListing listing = new FileListing(configuration);
    Unknowns unknowns = new Unknowns();
    List<String> faults = new ArrayList<>();
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    for (ScriptStatement statement : script.statements()) {
      try {
        Command command =
            compile(
                statement,
                context(statement, overlay, statement.state().session(now, 0), listing, unknowns),
                null);
        rehearse(command, overlay, unknowns);
      } catch (UserException fault) {
        faults.add(String.valueOf(fault.getMessage()));
        statement.createdName().ifPresent(unknowns::addName);
      } catch (Unknowns.Needed unknown) {
        statement.createdName().ifPresent(unknowns::addName);
      }
    }
    return faults;
  }

  private static void rehearse(Command command, CatalogOverlay overlay, Unknowns unknowns)
      throws IOException {
    if (command instanceof Command.PrintQuery query) {
      query.plan().stages(Map.of());
    } else if (command instanceof Command.Publish publish) {
      for (Write write : publish.writes()) {
        write.plan().stages(Map.of());
        unknowns.addLocation(write.location());
      }
      for (DirectoryChange change : publish.directories()) {
        unknowns.addLocation(change.location());
        if (change instanceof DirectoryChange.Move move) {
          unknowns.addLocation(move.source());
        }
      }
      for (CatalogChange change : publish.changes()) {
        overlay.apply(change);
      }
    }
  }

  private StatementContext context(
      ScriptStatement statement,
      Catalog visible,
      Session session,
      FileListing listing,
      Unknowns unknowns) {
    return new StatementContext(
        configuration,
        resources,
        experience,
        statement.state(),
        session,
        listing,
        new Lookup(visible, warehouse, statement.state(), unknowns),
        unknowns);
  }

  private static Command compile(
      ScriptStatement script, StatementContext context, @Nullable OutputDirectory output)
      throws IOException {
    try {
      return SqlException.at(
          script.position(),
          () -> {
            try {
              return output != null && script.statement() instanceof Statement.RunQuery run
                  ? new Inserts(context).compile(run.query(), output)
                  : command(script.statement(), context);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static Command command(Statement statement, StatementContext context) throws IOException {
    if (statement instanceof Statement.Invalid invalid) {
      throw invalid.fault();
    } else if (statement instanceof Statement.RunQuery run) {
      StatementContext.Rows rows = context.bind(run.query());
      return new Command.PrintQuery(
          rows.fields(), context.plan(rows, new Sink.Exchange(List.of())));
    } else if (statement instanceof Statement.Explain explain) {
      return new Command.PrintPlan(Explanations.of(command(explain.statement(), context)));
    } else if (statement instanceof Statement.ExplainAnalyze analyze) {
      return new Command.PrintAnalysis(
          context.plan(context.bind(analyze.query()), new Sink.Exchange(List.of())));
    } else if (statement instanceof Statement.Show show) {
      return new Reports(context).rows(show.report()).print();
    } else if (statement instanceof Statement.Insert insert) {
      return new Inserts(context).compile(insert);
    } else if (statement instanceof Statement.AnalyzeTable analyze) {
      return new Analyses(context).compile(analyze);
    } else if (statement instanceof Statement.AnalyzeDatabase analyze) {
      return new Analyses(context).compile(analyze);
    } else if (statement instanceof Statement.LoadData load) {
      return new PartitionStatements(
              context, context.lookup().table(load.table()), load.table().position())
          .load(load);
    } else if (statement instanceof Statement.Truncate truncate) {
      return new PartitionStatements(
              context, context.lookup().table(truncate.table()), truncate.table().position())
          .truncate(truncate.partition());
    }
    return definitionCommand(statement, context);
  }

  private static Command definitionCommand(Statement statement, StatementContext context)
      throws IOException {
    if (statement instanceof Statement.CreateTable create) {
      return new TableCreation(context, create).compile();
    } else if (statement instanceof Statement.CreateView create) {
      return new ViewStatements(context).create(create);
    } else if (statement instanceof Statement.CreateFileView create) {
      return new ViewStatements(context).create(create);
    } else if (statement instanceof Statement.Alter alter) {
      return new Alterations(context, alter.name()).compile(alter.alteration());
    } else if (statement instanceof Statement.Drop drop) {
      return new DatabaseStatements(context).drop(drop);
    } else if (statement instanceof Statement.CreateDatabase create) {
      return new DatabaseStatements(context).create(create);
    } else if (statement instanceof Statement.AlterDatabase alter) {
      return new DatabaseStatements(context).alter(alter);
    } else if (statement instanceof Statement.DropDatabase drop) {
      return new DatabaseStatements(context).drop(drop);
    } else if (statement instanceof Statement.Use use) {
      context.lookup().database(use.database());
    } else if (statement instanceof Statement.Mention mention
        && context.state().temporaryView(mention.table().parts()).isEmpty()) {
      context.lookup().relation(mention.table());
    }
    // The rest change only the script's state, which the parser has followed.
    return Command.NOTHING;
  }
}
