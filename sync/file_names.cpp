#include "sync/file_names.h"

#include <QRandomGenerator>
#include <QRegularExpression>

#include <algorithm>

namespace skein::sync {

std::optional<QString> stubTarget(const QString& name)
{
    if (name.startsWith(u'.') && name.endsWith(u".icloud") && name.size() > 8)
        return name.mid(1).chopped(7);
    for (const QStringView suffix : {u".nextcloud", u".owncloud"}) {
        if (name.endsWith(suffix) && name.size() > suffix.size())
            return name.chopped(suffix.size());
    }
    return std::nullopt;
}

bool isTemporaryName(const QString& name)
{
    const std::initializer_list<QStringView> suffixes = {u".tmp", u".partial", u".part", u".swp", u".crdownload"};
    return std::any_of(suffixes.begin(), suffixes.end(),
                       [&](QStringView suffix) { return name.endsWith(suffix, Qt::CaseInsensitive); }) ||
           (name.startsWith(u'.') && name.contains(u".~"));
}

bool isNeverData(const QString& name)
{
    return name.startsWith(u'.') || name.startsWith(u'~') || isTemporaryName(name) || name == u"Icon\r" ||
           name.compare(u"desktop.ini", Qt::CaseInsensitive) == 0 ||
           name.compare(u"Thumbs.db", Qt::CaseInsensitive) == 0;
}

bool isCopyOf(const QString& name, const QString& original)
{
    const qsizetype dot = original.lastIndexOf(u'.');
    const QStringView stem = QStringView(original).left(dot < 0 ? original.size() : dot);
    if (name == original || isNeverData(name) || stubTarget(name) || !name.startsWith(stem, Qt::CaseInsensitive))
        return false;
    if (name.size() > stem.size() && name[stem.size()].isLetterOrNumber())
        return false;
    return dot < 0 || name.contains(QStringView(original).mid(dot), Qt::CaseInsensitive);
}

bool isRefusedByServices(const QString& name)
{
    static const QRegularExpression refused(
        QStringLiteral(R"(["*:<>?/\\|]|^ | $|\.$|^~\$|_vti_|^(\.lock|desktop\.ini|con|prn|aux|nul|com\d|lpt\d)$)"),
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longestName = 254;
    return name.toUtf8().size() > longestName || refused.match(name).hasMatch();
}

QString temporaryNameFor(const QString& name)
{
    return QStringLiteral(".%1.%2.tmp").arg(name, QString::number(QRandomGenerator::system()->generate(), 16));
}

bool hasConflictMark(const QString& name, const QString& original)
{
    static const QRegularExpression mark(
        QStringLiteral(R"((?i:[ck]onfli[ck]t|safeBackup)|競合|^ \(\d+\)$|^ \d$|^-[A-Z][A-Z0-9-]{3,}$)"));
    return name.startsWith(original) && isCopyOf(name, original) && mark.match(name.mid(original.size())).hasMatch();
}

} // namespace skein::sync
