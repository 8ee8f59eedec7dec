#pragma once

#include "model/document.h"
#include "ui/history/activity_chart.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

class QCheckBox;
class QComboBox;
class QDateEdit;
class QSlider;

namespace skein {

/// Every revision, newest first, with filters and a way to scrub through them.
class TimelinePage : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePage(Document& document);
    bool isWorking() const { return m_job.isRunning(); }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    struct Listing {
        std::shared_ptr<const Timeline> timeline;
        std::shared_ptr<const std::vector<Index>> shown; // oldest first
        Activity activity;

        size_t size() const { return shown ? shown->size() : 0; }
        const Revision& operator[](size_t position) const { return timeline->revisions()[(*shown)[position]]; }
        /// How many are no later than that.
        size_t countUpTo(const Stamp& stamp) const;
    };

    QLayout* makeFilters();
    TimelineFilter filter() const;
    void refresh();
    void present(Listing listing);
    void travelTo(size_t position);
    void followDocument();

    Document& m_document;
    Listing m_listing;
    QComboBox* m_author;
    QComboBox* m_period;
    QDateEdit* m_from;
    QDateEdit* m_to;
    QCheckBox* m_onlySelection;
    ActivityChart* m_chart;
    QSlider* m_scrubber;
    LazyList* m_list;
    QLabel* m_gaps;
    EmptyState* m_emptyState;
    Selection m_elements;
    bool m_isStale = false;
    Job m_job;
};

} // namespace skein
