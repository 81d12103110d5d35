# Wrong: it reads the pairs the wrong way round.
class Solution:
    def findOrder(self, numCourses: int, prerequisites: List[List[int]]) -> List[int]:
        unlocks = [[] for _ in range(numCourses)]
        missing = [0] * numCourses
        for needed, course in prerequisites:
            unlocks[needed].append(course)
            missing[course] += 1
        order = [course for course in range(numCourses) if missing[course] == 0]
        for taken in order:
            for course in unlocks[taken]:
                missing[course] -= 1
                if missing[course] == 0:
                    order.append(course)
        return order if len(order) == numCourses else []
