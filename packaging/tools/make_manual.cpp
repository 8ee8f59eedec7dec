// Completes a manual page from a program's own --help, so that the two cannot differ.

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QSaveFile>

#include <cstdio>
#include <stdexcept>

namespace {

struct HelpEntry {
    QString term;
    QString meaning;
};

struct Help {
    QString usage;
    QStringList prose;
    QList<HelpEntry> arguments;
    QList<HelpEntry> commands;
};

[[noreturn]] void giveUp(const QString& message)
{
    throw std::runtime_error(message.toStdString());
}

/// Reads the layouts of CLI11, of QCommandLineParser and of the fgraph commands.
Help parseHelp(const QString& text)
{
    static const QRegularExpression heading("^\\w+:$");
    static const QRegularExpression entry("^ {2,12}(\\S(?:, +|.)*?)(?: {2,}(.*))?$");
    Help help;
    QList<HelpEntry>* list = &help.commands;
    for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith("Usage: "))
            help.usage = line.section(u' ', 2);
        else if (heading.match(line).hasMatch())
            list = line.contains("commands", Qt::CaseInsensitive) ? &help.commands : &help.arguments;
        else if (const auto found = entry.match(line); found.hasMatch())
            list->append({found.captured(1).simplified(), found.captured(2)});
        else if (line.startsWith(u' ') && !list->isEmpty())
            list->last().meaning += line;
        else
            help.prose << line;
    }
    // A term that just fills CLI11's first column leaves only one space before its meaning.
    constexpr qsizetype firstColumn = 28;
    for (auto& [term, meaning] : help.arguments) {
        if (meaning.isEmpty()) {
            meaning = term.mid(firstColumn);
            term = term.left(firstColumn);
        }
    }
    return help;
}

Help helpOf(const QString& program, const QStringList& words)
{
    QProcess process;
    process.start(program, words + QStringList("--help"));
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        giveUp(
            QString("%1 %2 --help failed. %3").arg(program, words.join(u' '), QString(process.readAllStandardError())));
    return parseHelp(QString::fromUtf8(process.readAllStandardOutput()));
}

QString roffLine(const QString& text)
{
    // Long lists of choices may break after a comma.
    static const QRegularExpression tightComma(",(?=\\w)");
    return "\\&" + text.simplified().replace(u'\\', "\\e").replace(u'-', "\\-").replace(tightComma, ",\\:") + u'\n';
}

QString roffEntries(const QList<HelpEntry>& entries, bool showsHelpOption)
{
    QString roff;
    for (const auto& [term, meaning] : entries) {
        if (showsHelpOption || !term.contains("--help"))
            roff += ".TP\n.B " + roffLine(term) + roffLine(meaning);
    }
    return roff;
}

QString roffUsage(const QString& program, const Help& help)
{
    return ".B " + roffLine(QFileInfo(program).fileName()) + roffLine(help.usage);
}

/// A subsection for each command below `words`, without the `common` lines that all of them repeat.
QString roffCommands(const QString& program, const QStringList& words, const Help& parent, const QStringList& common)
{
    QString roff;
    for (const HelpEntry& command : parent.commands) {
        const QStringList path = words + QStringList(command.term);
        const Help help = helpOf(program, path);
        roff += ".SS " + roffLine(path.join(u' ')) + roffUsage(program, help);
        for (const QString& line : help.prose) {
            if (!common.contains(line))
                roff += ".PP\n" + roffLine(line);
        }
        roff += roffEntries(help.arguments, false) + roffCommands(program, path, help, common);
    }
    return roff;
}

void makeManual(const QString& outlinePath, const QString& pagePath, const QString& program, const QStringList& words)
{
    QFile outline(outlinePath);
    if (!outline.open(QIODevice::ReadOnly))
        giveUp(outlinePath + ": " + outline.errorString());
    const Help help = helpOf(program, words);
    QString text = QString::fromUtf8(outline.readAll());
    text.replace("@VERSION@", SKEIN_VERSION)
        .replace("@SYNOPSIS@\n", roffUsage(program, help))
        .replace("@OPTIONS@\n", roffEntries(help.arguments, true))
        .replace("@COMMANDS@\n", roffCommands(program, words, help, help.prose));
    QSaveFile page(pagePath);
    if (!page.open(QIODevice::WriteOnly) || page.write(text.toUtf8()) < 0 || !page.commit())
        giveUp(pagePath + ": " + page.errorString());
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    try {
        if (arguments.size() < 4)
            giveUp("Usage: skein-make-manual OUTLINE PAGE PROGRAM [COMMAND]");
        makeManual(arguments[1], arguments[2], arguments[3], arguments.mid(4));
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
