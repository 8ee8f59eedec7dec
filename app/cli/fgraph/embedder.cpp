#include "app/cli/fgraph/embedder.h"

#include "storage/fgraph/failure.h"
#include "storage/fgraph/values/atom.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QScopeGuard>

#ifdef Q_OS_UNIX
#include <csignal>
#include <unistd.h>
#endif

namespace skein::fgraph {
namespace {

QStringList commandWords(const std::string& command)
{
    const QString trimmed = QString::fromStdString(command).trimmed();
    const Json listed =
        trimmed.startsWith(u'[') ? Json::parse(command, "--embed-cmd") : Json::array(trimmed.toStdString());
    QStringList words;
    for (const Json& word : listed.items())
        words << QString::fromStdString(word.text());
    if (words.isEmpty() || words.contains(QString()))
        fail(Fault::Type, "--embed-cmd is an executable, or a JSON array of words that are not empty.");
    return words;
}

QByteArray outputOf(const QStringList& words, const std::string& input)
{
    QProcess process;
    process.setStandardErrorFile(QProcess::nullDevice());
#ifdef Q_OS_UNIX
    // A group of its own, so that whatever it starts ends with it.
    process.setChildProcessModifier([] { setsid(); });
#endif
    process.start(words.front(), words.mid(1));
    if (!process.waitForStarted())
        fail(Fault::Type, "The embedding command could not be started: ", process.errorString().toStdString());
    const auto stop = qScopeGuard([&process, group = process.processId()] {
#ifdef Q_OS_UNIX
        if (group > 0)
            ::kill(-pid_t(group), SIGKILL);
#endif
        process.kill();
        process.waitForFinished();
    });
    process.write(input.data(), qint64(input.size()));
    process.closeWriteChannel();
    const QDeadlineTimer deadline(std::chrono::seconds(60));
    while (process.state() != QProcess::NotRunning && process.bytesAvailable() <= qint64(maxValueBytes)) {
        if (deadline.hasExpired())
            fail(Fault::Type, "The embedding command took more than 60 seconds.");
        if (!process.waitForReadyRead(50))
            process.waitForFinished(10);
    }
    if (process.bytesAvailable() > qint64(maxValueBytes))
        fail(Fault::Type, "The embedding command printed more than 1 MiB.");
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        fail(Fault::Type, "The embedding command failed with status ", std::to_string(process.exitCode()), ".");
    return process.readAllStandardOutput();
}

} // namespace

Json embed(const std::string& command, const std::string& text)
{
    Json numbers = Json::parse(outputOf(commandWords(command), text).toStdString(), "The embedding command's output");
    Atom::vector(numbers);
    return numbers;
}

} // namespace skein::fgraph
