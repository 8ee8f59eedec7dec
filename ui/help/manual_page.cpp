#include "ui/help/manual_page.h"

#include "ui/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace skein {

namespace {

constexpr int manualPictureWidth = 720;
constexpr int manualMargin = 24;

/// As GitHub spells it.
QString anchorOf(const QTextBlock& heading)
{
    static const QRegularExpression dropped("[^\\w -]");
    return heading.text().toLower().remove(dropped).replace(u' ', u'-');
}

void styleTable(QTextTable& table, const QColor& rule)
{
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(rule);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
}

} // namespace

ManualPage::ManualPage()
{
    setObjectName("manualPage");
    setAccessibleName(QObject::tr("Page of the manual"));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setMinimumWidth(manualPictureWidth + 2 * manualMargin + 16);
    setStyleSheet(QStringLiteral("QTextBrowser { font-size: %1pt; }").arg(fontInfo().pointSize() + 1));
}

QString ManualPage::textOf(const QString& page)
{
    QFile file(":/manual/" + page.section(u'#', 0, 0));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

bool ManualPage::present(const QString& page)
{
    const QString markdown = textOf(page);
    setExtraSelections({});
    setMarkdown(markdown);
    applyLook();
    verticalScrollBar()->setValue(0);
    const QString anchor = page.section(u'#', 1);
    for (QTextBlock block = document()->begin(); !anchor.isEmpty() && block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block) == anchor) {
            document()->size(); // finishes the layout
            verticalScrollBar()->setValue(int(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
            return true;
        }
    }
    return !markdown.isEmpty() && anchor.isEmpty();
}

void ManualPage::applyLook()
{
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    document()->setDocumentMargin(manualMargin);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, palette().mid().color());
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
        const bool isProse = !isCode && !cursor.currentTable();
        format.setTopMargin(format.headingLevel() > 1                                    ? 20
                            : block.text().startsWith(QChar::ObjectReplacementCharacter) ? 12
                                                                                         : 0);
        format.setBottomMargin(!isProse ? 0 : block.textList() ? 5 : 10);
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
        if (isCode) {
            format.setBackground(palette().window());
            format.setNonBreakableLines(false);
            format.setBottomMargin(block.next().blockFormat().hasProperty(QTextFormat::BlockCodeFence) ? 0 : 10);
        }
        cursor.setBlockFormat(format);
    }
    cursor.endEditBlock();
}

void ManualPage::highlight(const QString& words)
{
    QList<ExtraSelection> marks;
    QTextCharFormat marked;
    marked.setBackground(palette().highlight());
    for (QTextCursor found = document()->find(words); !found.isNull(); found = document()->find(words, found))
        marks.append({found, marked});
    setExtraSelections(marks);
    if (marks.isEmpty())
        return;
    QTextCursor first = marks.first().cursor;
    first.clearSelection();
    setTextCursor(first);
}

QVariant ManualPage::loadResource(int, const QUrl& name)
{
    // Scaled here, since the text layout would do it coarsely.
    QImage picture(":/manual/" + name.fileName());
    if (picture.isNull())
        return {};
    picture = picture.scaledToWidth(int(std::min(picture.width(), manualPictureWidth) * devicePixelRatioF()),
                                    Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatioF());
    document()->addResource(QTextDocument::ImageResource, name, picture);
    return picture;
}

} // namespace skein
