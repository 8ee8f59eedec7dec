#include "ui/views/range_fields.h"

#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QToolTip>

namespace skein {

RangeFields::RangeFields() : m_fields{new QLineEdit, new QLineEdit}
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (const bool isEnd : {false, true}) {
        QLineEdit* field = m_fields.at(isEnd);
        field->setObjectName(isEnd ? "rangeTo" : "rangeFrom");
        field->setAccessibleName(isEnd ? tr("To") : tr("From"));
        field->setMinimumWidth(64);
        field->setMaximumWidth(124);
        connect(field, &QLineEdit::editingFinished, this, [this, isEnd] { read(isEnd); });
        row->addWidget(plainLabel(isEnd ? tr("to") : tr("From"), "faint"));
        row->addWidget(field, 1);
    }
}

void RangeFields::present(const Axis& axis, const TimeSpan& range)
{
    m_axis = axis;
    m_range = range;
    for (const bool isEnd : {false, true}) {
        QLineEdit* field = m_fields.at(isEnd);
        field->setPlaceholderText(axis.isTime() ? (isEnd ? tr("the end") : tr("the start"))
                                  : isEnd       ? tr("the most")
                                                : tr("the least"));
        if (!field->isModified())
            field->setText(axis.text(isEnd ? range.end : range.start, isEnd));
    }
}

void RangeFields::read(bool isEnd)
{
    QLineEdit* field = m_fields.at(isEnd);
    if (!field->isModified())
        return;
    const auto bound = m_axis.parse(field->text(), isEnd);
    if (!bound) {
        QToolTip::showText(field->mapToGlobal(field->rect().bottomLeft()),
                           m_axis.isTime() ? tr("Type a year, a month or a day, such as 2001, 2001-10 or 2001-10-03.")
                                           : tr("Type a number."),
                           field);
        return;
    }
    field->setModified(false);
    TimeSpan range = m_range;
    (isEnd ? range.end : range.start) = *bound;
    if (range.start >= range.end)
        range = isEnd ? TimeSpan{-HUGE_VAL, *bound} : TimeSpan{*bound, HUGE_VAL};
    emit rangeChosen(range, false);
}

} // namespace skein
