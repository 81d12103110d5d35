# Wrong: it leaves out courses that are in no pair.
class Solution:
    def findOrder(self, numCourses: int, prerequisites: List[List[int]]) -> List[int]:
        unlocks = [[] for _ in range(numCourses)]
        missing = [0] * numCourses
        for course, needed in prerequisites:
            unlocks[needed].append(course)
            missing[course] += 1
        order = [course for course in range(numCourses) if missing[course] == 0]
        for taken in order:
            for course in unlocks[taken]:
                missing[course] -= 1
                if missing[course] == 0:
                    order.append(course)
        mentioned = {course for pair in prerequisites for course in pair}
        return [course for course in order if course in mentioned] if len(order) == numCourses else []
