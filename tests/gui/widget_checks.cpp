#include "tests/gui/widget_checks.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

namespace skein::test {

namespace {

constexpr QChar translatedMark(0x200b);

QStringList fixedTextsOf(const QWidget& widget)
{
    static const QStringList showingUsersText{"inspectorTitle", "walkTitle", "columnName"};
    QStringList texts{widget.accessibleName()};
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        texts << button->text() << button->toolTip();
    if (const auto* label = qobject_cast<const QLabel*>(&widget);
        label && !showingUsersText.contains(label->objectName()))
        texts << label->text();
    if (const auto* field = qobject_cast<const QLineEdit*>(&widget))
        texts << field->placeholderText();
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
        texts << tabs->tabText(0);
    for (const QAction* action : widget.actions())
        texts << action->text();
    texts.removeIf([](const QString& text) {
        return std::ranges::none_of(text, [](QChar c) { return c.isLetter(); }) || text.startsWith(u"Skein") ||
               text == u"LINKS_TO";
    });
    return texts;
}

bool isClipped(const QWidget& widget)
{
    if (qobject_cast<const QTabBar*>(&widget))
        return widget.width() < widget.sizeHint().width();
    const auto* label = qobject_cast<const QLabel*>(&widget);
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    if (label ? label->text().isEmpty()
              : !button || button->text().isEmpty() || qobject_cast<QTabBar*>(widget.parent()))
        return false;
    if (label && label->wordWrap())
        return widget.height() < widget.heightForWidth(widget.width());
    return widget.width() < widget.sizeHint().width() || widget.height() < widget.sizeHint().height() - 4;
}

bool lacksName(QWidget& widget)
{
    const bool isPart = qobject_cast<QComboBox*>(widget.parent()) || qobject_cast<QAbstractSpinBox*>(widget.parent());
    if (!(widget.focusPolicy() & Qt::TabFocus) || widget.focusProxy() || isPart || !widget.accessibleName().isEmpty())
        return false;
    if (std::ranges::any_of(widget.window()->findChildren<QLabel*>(),
                            [&](const QLabel* label) { return label->buddy() == &widget; }))
        return false;
    // Qt would name a list box after its current item.
    return qobject_cast<QComboBox*>(&widget) ||
           QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty();
}

} // namespace

MarkingTranslator::MarkingTranslator()
{
    QApplication::installTranslator(this);
}

QString MarkingTranslator::translate(const char* context, const char* source, const char*, int) const
{
    const std::string_view owner(context);
    return owner == "QObject" || owner.starts_with("skein::") ? translatedMark + QString::fromUtf8(source) : QString();
}

QStringList blemishesIn(QWidget& window, const QString& name)
{
    if (const QString directory = qEnvironmentVariable("SKEIN_SCREENSHOTS"); !directory.isEmpty())
        window.grab().save(directory + u'/' + name + ".png");
    QStringList found;
    if (qobject_cast<QDialog*>(&window) && (window.width() > 1280 || window.height() > 690))
        found << "too large: " + name;
    const bool isMarking = QObject::tr("OK").contains(translatedMark);
    for (QWidget* widget : window.findChildren<QWidget*>() + QList{&window}) {
        const bool isQts = widget->objectName().startsWith(u"qt_") || widget->objectName().startsWith(u"Scroll") ||
                           widget->inherits("QLineEditIconButton");
        if (widget->window() != &window || widget->visibleRegion().isEmpty() || isQts)
            continue;
        const QStringList texts = fixedTextsOf(*widget);
        const QString which =
            QStringLiteral("%1 %2 %3")
                .arg(widget->metaObject()->className(), widget->objectName(), texts.join(u'/').left(60));
        if (isClipped(*widget))
            found << "clipped: " + which;
        if (lacksName(*widget))
            found << "nameless: " + which;
        for (const QString& text : texts) {
            if (isMarking && !text.contains(translatedMark))
                found << "untranslatable: " + text;
        }
    }
    return found;
}

} // namespace skein::test
